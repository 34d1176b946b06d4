package schema

import (
	"fmt"
	"go/types"
	"slices"
)

// field resolves a selector such as Address.City as Go would. It returns nil if it has reported a mistake.
func (c *checker) field(t *Type, selector word) Path {
	var path Path
	s, owner := t.Shape, t.Name
	for _, name := range selector.split(".") {
		if s.Kind == Invalid {
			return nil
		}
		switch found := s.lookup(name.text); len(found) {
		case 0:
			c.errorf(name.pos, "%s: %s", owner, c.noField(s, name.text))
			return nil
		case 1:
			path = append(path, found[0]...)
		default:
			c.errorf(name.pos, "%s: %s is ambiguous; write %s or %s", owner, name.text, found[0], found[1])
			return nil
		}
		s, owner = path.Field().Shape.pointee(), owner+"."+name.text
	}
	return path
}

func (c *checker) noField(s *Shape, name string) string {
	if s.Kind != Struct {
		return fmt.Sprintf("%s has no fields that can be selected; remove .%s", s, name)
	}
	obj, _, _ := types.LookupFieldOrMethod(s.Type, true, c.pkg, name)
	switch obj.(type) {
	case *types.Func:
		return fmt.Sprintf("%s is a method, not a field; store its result in a field", name)
	case *types.Var:
		return fmt.Sprintf("%s is left out of the record; remove its tag `reducegen:\"-\"`", name)
	}
	var names []string
	for _, p := range s.selectable() {
		f := p.Field()
		for _, key := range []string{"csv", "db", "json"} {
			if column, _ := f.Tagged(key); column == name && name != "" {
				return fmt.Sprintf("%s is the name in a %s tag, and a directive names fields; did you mean %s?", name, key, f.Name)
			}
		}
		names = append(names, f.Name)
	}
	return fmt.Sprintf("no field %q; %s", name, suggest(name, names))
}

// selectable returns the fields of a struct and of those that it embeds, shallowest first.
func (s *Shape) selectable() []Path {
	var paths []Path
	add := func(parent Path, s *Shape) {
		for _, f := range s.Fields {
			if s.Kind == Struct && !slices.Contains(parent, f) {
				paths = append(paths, parent.With(f))
			}
		}
	}
	add(nil, s)
	for i := 0; i < len(paths); i++ {
		if f := paths[i].Field(); f.Embedded {
			add(paths[i], f.Shape.pointee())
		}
	}
	return paths
}

// lookup returns the shallowest fields with a name. Go selects one only if it is alone.
func (s *Shape) lookup(name string) []Path {
	var found []Path
	for _, p := range s.selectable() {
		if p.Field().Name == name && (found == nil || len(p) == len(found[0])) {
			found = append(found, p)
		}
	}
	return found
}
