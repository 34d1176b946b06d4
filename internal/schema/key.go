package schema

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// A Key is the model of a key directive.
type Key struct {
	Name         string
	Group, Order []KeyField
}

// A KeyField is one field in the group or the order of a key.
type KeyField struct {
	Name       string // in the struct of a group that has several fields
	Path       Path
	Descending bool

	// Shape is the field's. If Path passes through a pointer the field may be
	// absent, and a shape that is not optional becomes a pointer to it.
	Shape *Shape
}

// Fields returns the group fields and then the order fields.
func (k *Key) Fields() []KeyField { return slices.Concat(k.Group, k.Order) }

// String returns the field as a directive would name it.
func (f KeyField) String() string {
	if f.Descending {
		return "-" + f.Path.String()
	}
	return f.Path.String()
}

func (c *checker) key(t *Type, d *directive) {
	name := d.args[0]
	if !token.IsIdentifier(t.Name + name.text) {
		c.errorf(name.pos, "%s: %q cannot be part of a Go name; name the key with letters and digits, as in ByUser", t.Name, name.text)
		return
	}
	if d.options["group"] == nil {
		c.errorf(d.pos, "%s: key %s has no group=; write %s", t.Name, name.text, d.usage)
		return
	}
	k := &Key{Name: name.text}
	for _, w := range d.options["group"] {
		k.Group = append(k.Group, c.keyField(t, k, w, "group")...)
	}
	for _, w := range d.options["order"] {
		k.Order = append(k.Order, c.keyField(t, k, w, "order")...)
	}
	c.declare(t, t.Name+k.Name, name.pos)
	if len(k.Group) > 1 {
		c.declare(t, t.Name+k.Name+"Key", name.pos)
	}
	t.Keys = append(t.Keys, k)
}

// keyField parses "-Address.City:Town". It returns nothing if it has reported a mistake.
func (c *checker) keyField(t *Type, k *Key, w word, option string) []KeyField {
	var f KeyField
	if f.Descending = strings.HasPrefix(w.text, "-"); f.Descending {
		_, w, _ = w.cut("-")
	}
	selector, rename, renamed := w.cut(":")
	if f.Path = c.field(t, selector); f.Path == nil {
		return nil
	}
	f.Name, f.Shape = f.Path.Field().Name, f.Path.Field().Shape
	if renamed {
		f.Name = rename.text
	}
	overlap := slices.IndexFunc(k.Fields(), func(g KeyField) bool { return g.Path.HasPrefix(f.Path) || f.Path.HasPrefix(g.Path) })
	var problem string
	switch at, cause := unordered(f.Shape, selector.text, option); {
	case cause != "":
		selector.text, problem = at, cause
	case f.Shape.MinSize() == 0:
		problem = fmt.Sprintf("%s holds nothing to order by; remove it from %s=", f.Shape, option)
	case overlap >= 0:
		problem = fmt.Sprintf("key %s already holds %s; remove one of them", k.Name, k.Fields()[overlap].Path)
	case renamed && option != "group":
		problem = fmt.Sprintf("only a group field can be renamed; remove :%s, and write -%s for descending order", rename.text, selector.text)
	case !token.IsIdentifier(f.Name) || f.Name == "_":
		problem = fmt.Sprintf("%q is not a name for a field; write %s:Name", f.Name, selector.text)
	case option == "group" && slices.ContainsFunc(k.Group, func(g KeyField) bool { return g.Name == f.Name }):
		problem = fmt.Sprintf("the group already has a field named %s; rename this one, as in %s:Other%[1]s", f.Name, selector.text)
	}
	if problem != "" {
		c.errorf(w.pos, "%s.%s: %s", t.Name, selector.text, problem)
		return nil
	}
	if f.Path.Pointers() != nil && !f.Shape.Optional() {
		f.Shape = c.shapeOf(types.NewPointer(f.Shape.Type))
	}
	return []KeyField{f}
}

// unordered finds the part of s, which is at path, that has no order in a key, and says why.
func unordered(s *Shape, path, option string) (at, cause string) {
	remove := fmt.Sprintf(" cannot be part of a key; remove it from %s=", option)
	switch {
	case s.Is("net/netip", "Addr"):
		return "", ""
	case s.Kind == Map:
		return path, "a map" + remove
	case s.Kind == Complex:
		return path, "a complex number" + remove
	case s.Recursive:
		return path, "a recursive type" + remove
	case s.Kind == Opaque:
		return path, fmt.Sprintf("%s cannot be part of a key, as its bytes do not sort as its values do; "+
			"add a field that does, such as an integer count of the smallest unit, and put that in %s=", s, option)
	case s.Kind == Struct && len(s.Fields) > 1 && hasOwnOrder(s):
		return path, fmt.Sprintf("the methods of %s may order it otherwise than its fields do; list the fields in %s=, as in %s.%s,%[3]s.%[5]s",
			s, option, path, s.Fields[0].Name, s.Fields[1].Name)
	case s.Elem != nil:
		return unordered(s.Elem, path, option)
	}
	for _, f := range s.Fields {
		if at, cause := unordered(f.Shape, path+"."+f.Name, option); cause != "" {
			return at, cause
		}
	}
	return "", ""
}

func hasOwnOrder(s *Shape) bool {
	return s.Methods.binary() || ownMethod(s.Type, "Compare") != nil || ownMethod(s.Type, "Cmp") != nil
}
