package schema

import (
	"slices"
	"strings"
	"unicode"
)

// A Path leads from a struct to a field, naming every embedded field on the way.
type Path []*Field

// Field returns the field at the end of p.
func (p Path) Field() *Field { return p[len(p)-1] }

// String returns p as a Go selector, such as "Address.City".
func (p Path) String() string {
	names := make([]string, len(p))
	for i, f := range p {
		names[i] = f.Name
	}
	return strings.Join(names, ".")
}

// Pointers returns the paths of the pointers that p passes through, outermost first.
func (p Path) Pointers() []Path {
	var pointers []Path
	for i, f := range p[:len(p)-1] {
		if f.Shape.Kind == Pointer {
			pointers = append(pointers, p[:i+1])
		}
	}
	return pointers
}

// With returns a new path that goes on from p to f.
func (p Path) With(f *Field) Path { return append(slices.Clip(p), f) }

// HasPrefix reports whether p is prefix or leads through it.
func (p Path) HasPrefix(prefix Path) bool {
	return len(p) >= len(prefix) && slices.Equal(p[:len(prefix)], prefix)
}

// A Leaf is one column of a struct that has been laid out flat.
type Leaf struct {
	Path    Path
	Shape   *Shape   // of the field, which may be optional or have no flat form
	Name    string   // from the tags, or else the fields in snake case: "address_city"
	Options []string // what follows the name in its tag
}

// Leaves lays out a struct as the columns of the form whose tag is tagKey.
//
// It leaves out fields tagged "-", and opens nested structs and pointers to them.
// A struct stays whole if it is recursive, if it has any of the methods in whole,
// or if its tag has options. An embedded struct adds nothing to the names of its
// fields unless it is tagged, or Go would not promote the field.
func (s *Shape) Leaves(tagKey string, whole Methods) []Leaf {
	return flattener{root: s, tagKey: tagKey, whole: whole}.leaves(s, nil, "")
}

type flattener struct {
	root   *Shape
	tagKey string
	whole  Methods
}

func (fl flattener) leaves(s *Shape, parent Path, prefix string) []Leaf {
	var leaves []Leaf
	for _, f := range s.Fields {
		if f.Tag.Get(fl.tagKey) == "-" {
			continue
		}
		path := parent.With(f)
		name, options := f.Tagged(fl.tagKey)
		if name == "" {
			name = fl.shadowPrefix(path) + SnakeCase(f.Name)
		}
		name = prefix + name
		switch inner := f.Shape.pointee(); {
		case inner.Kind != Struct || inner.Methods&fl.whole != 0 || f.Shape.Recursive || len(options) > 0:
			leaves = append(leaves, Leaf{Path: path, Shape: f.Shape, Name: name, Options: options})
		case f.Inlined(fl.tagKey):
			leaves = append(leaves, fl.leaves(inner, path, prefix)...)
		default:
			leaves = append(leaves, fl.leaves(inner, path, name+"_")...)
		}
	}
	return leaves
}

// Tagged returns the name that a tag gives the field, or "", and the options after it.
// Only db has any: those of other libraries are passed over, and a header may hold commas.
func (f *Field) Tagged(key string) (name string, options []string) {
	tag := f.Tag.Get(key)
	switch words := strings.Split(tag, ","); key {
	case "csv":
		return strings.TrimSuffix(strings.TrimSuffix(tag, ","), ",omitempty"), nil
	case "json":
		return words[0], nil
	default:
		return words[0], words[1:]
	}
}

// Inlined reports whether the fields of f count as its parent's own in the form whose tag is key.
func (f *Field) Inlined(key string) bool {
	name, _ := f.Tagged(key)
	return f.Embedded && name == ""
}

// shadowPrefix names the embedded structs that hold a field which Go does not promote.
func (fl flattener) shadowPrefix(path Path) string {
	start, outer, prefix := len(path)-1, fl.root, ""
	for ; start > 0 && path[start-1].Inlined(fl.tagKey); start-- {
		prefix = SnakeCase(path[start-1].Name) + "_" + prefix
	}
	if start > 0 {
		outer = path[start-1].Shape.pointee()
	}
	if found := outer.lookup(path.Field().Name); len(found) == 1 && slices.Equal(found[0], path[start:]) {
		return ""
	}
	return prefix
}

func (s *Shape) pointee() *Shape {
	if s.Kind == Pointer {
		return s.Elem
	}
	return s
}

// SnakeCase turns EntryURL into entry_url, and UserIDs into user_ids.
func SnakeCase(name string) string {
	var b strings.Builder
	runes := []rune(name)
	lower := func(i int) bool { return i < len(runes) && unicode.IsLower(runes[i]) }
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && runes[i-1] != '_' {
			plural := lower(i+1) && runes[i+1] == 's' && !lower(i+2)
			if !unicode.IsUpper(runes[i-1]) || lower(i+1) && !plural {
				b.WriteByte('_')
			}
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
