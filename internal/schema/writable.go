package schema

import (
	"regexp"
	"slices"
)

// A Writable is the model of a writable directive.
type Writable struct {
	Class string
	Value *JavaValue
}

// A JavaValue says how a Java class writes a value. It is a tree, as a tag can give one shape several forms.
type JavaValue struct {
	Shape *Shape
	Field string // its name, if it is a field of a struct

	// Form is the method of package dataio that writes it, if one does.
	Form string
	// Otherwise it is made of Parts: the fields of a struct, or the one element of anything else.
	Parts []*JavaValue
}

// javaForms maps each tag to its form.
var javaForms = map[string]string{
	"byte": "Byte", "short": "Short", "int": "Int", "long": "Long", "vint": "VInt", "vlong": "VLong",
	"text": "Text", "utf": "UTF",
}

var (
	integerTags = []string{"byte", "short", "int", "long", "vint", "vlong"}
	tagsOfKind  = map[Kind][]string{Int: integerTags, Uint: integerTags, String: {"text", "utf"}}
	javaClass   = regexp.MustCompile(`^[\pL_$][\pL\pN_$]*(\.[\pL_$][\pL\pN_$]*)*$`)
)

func (c *checker) writable(t *Type, d *directive) {
	class := word{t.Name, d.pos}
	if len(d.args) > 0 {
		class = d.args[0]
	}
	if !javaClass.MatchString(class.text) {
		c.errorf(class.pos, "%s: %q is not the name of a Java class; write it as com.example.Click, or com.example.Job$Click if it is nested", t.Name, class.text)
	}
	c.declare(t, t.Name+"Writable", d.pos)
	t.Writable = &Writable{class.text, c.javaStruct(t, t.Shape, nil)}
}

func (c *checker) javaStruct(t *Type, s *Shape, path Path) *JavaValue {
	v := &JavaValue{Shape: s}
	for _, f := range s.Fields {
		if tag := f.Tag.Get("writable"); tag != "-" {
			part := c.javaValue(t, f.Shape, path.With(f), tag)
			part.Field = f.Name
			v.Parts = append(v.Parts, part)
		}
	}
	return v
}

// javaValue passes the tag of a list or an optional value on to what it holds.
func (c *checker) javaValue(t *Type, s *Shape, path Path, tag string) *JavaValue {
	const remedy = "; use a type that has one, or leave the field out with the tag `writable:\"-\"`"
	v := &JavaValue{Shape: s, Form: defaultForm(s)}
	switch {
	case s.Kind == Invalid:
	case s.Kind == Map || s.Kind == Complex || s.Kind == Opaque:
		c.fieldErrorf(t, path, "%s has no form in a Writable%s", s, remedy)
	case s == t.Shape || slices.Contains(path[:len(path)-1], path.Field()) || holdsOnlyItself(s):
		c.fieldErrorf(t, path, "a recursive type has no form in a Writable%s", remedy)
	case s.Elem != nil:
		before := len(c.diagnostics)
		v.Parts = []*JavaValue{c.javaValue(t, s.Elem, path, tag)}
		if s.Kind == Slice && len(c.diagnostics) == before && v.Parts[0].Empty() {
			c.fieldErrorf(t, path, "a list of elements that take no bytes has no form in a Writable%s", remedy)
		}
	case tag != "" && !slices.Contains(tagsOfKind[s.Kind], tag):
		c.fieldErrorf(t, path, "%s does not take the tag `writable:%q`; %s", s, tag, suggest(tag, tagsOfKind[s.Kind]))
	case tag != "":
		v.Form = javaForms[tag]
	case s.Kind == Struct:
		return c.javaStruct(t, s, path)
	}
	return v
}

// holdsOnlyItself reports whether s is a type such as "type Tree []Tree", whose cycle passes through no struct.
func holdsOnlyItself(s *Shape) bool {
	seen := map[*Shape]bool{}
	for ; s != nil && !seen[s]; s = s.Elem {
		seen[s] = true
	}
	return s != nil
}

// Empty reports whether v takes no bytes.
func (v *JavaValue) Empty() bool {
	if v.Shape.Kind == Array && v.Shape.Len == 0 {
		return true
	}
	fixed := v.Shape.Kind == Struct || v.Shape.Kind == Array
	return fixed && !slices.ContainsFunc(v.Parts, func(part *JavaValue) bool { return !part.Empty() })
}

func defaultForm(s *Shape) string {
	switch s.Kind {
	case Int, Uint:
		return map[int]string{8: "Byte", 16: "Short", 32: "Int", 64: "Long", 0: "Long"}[s.Bits]
	case Float:
		return map[int]string{32: "Float", 64: "Double"}[s.Bits]
	}
	return map[Kind]string{Bool: "Boolean", String: "Text", Bytes: "Bytes", Time: "Time"}[s.Kind]
}
