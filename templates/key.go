package templates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// keys writes each key of t, with its codec.
func (f *file) keys(t *schema.Type) {
	for _, k := range t.Keys {
		(&keyEmitter{file: f, Key: k, t: t, id: t.Name + k.Name}).emit()
	}
}

type keyEmitter struct {
	*file
	*schema.Key
	t       *schema.Type
	id      string
	getters map[string]string // of the fields behind a pointer, by path
}

func (k *keyEmitter) emit() {
	funcs := []struct {
		field, name string
		emit        func(name string)
	}{
		{"Group", k.name("groupOf", k.id), k.groupOf},
		{"AppendGroup", k.name("append", k.id, "group"), k.appendGroup},
		{"GroupLen", k.name("measure", k.id, "group"), k.groupLen},
		{"AppendKey", k.name("append", k.id, "key"), k.appendKey},
		{"AppendValue", k.name("append", k.id, "value"), k.appendValue},
		{"Decode", k.name("decode", k.id), k.decode},
	}
	entries := k.properties()
	for _, fn := range funcs {
		entries = append(entries, entry(fn.field, jen.Id(fn.name)))
	}
	doc := fmt.Sprintf("%s groups %s records by %s", k.id, k.t.Name, list(k.Group))
	if k.Order != nil {
		doc += ", in order of " + list(k.Order)
	}
	k.declare(doc+".", code("var %s = &", k.id).Add(codec("Key")).Types(k.groupType(), k.typ(k.t.GoType)).Add(literal(entries...)))
	k.groupStruct()
	k.declareGetters()
	for _, fn := range funcs {
		fn.emit(fn.name)
	}
}

func list(fields []schema.KeyField) string {
	names := make([]string, len(fields))
	for i, f := range fields {
		names[i] = f.String()
	}
	return strings.Join(names, ", ")
}

func (k *keyEmitter) properties() []jen.Code {
	var layouts []string
	for _, f := range k.Group {
		if f.Descending {
			layouts = append(layouts, "-"+layout(f.Shape))
		} else {
			layouts = append(layouts, layout(f.Shape))
		}
	}
	entries := []jen.Code{
		entry("Name", jen.Lit(k.t.Name+"."+k.Name)),
		entry("Record", jen.Id(k.t.Name+"Record")),
		entry("Layout", jen.Lit(strings.Join(layouts, ","))),
	}
	if k.Order != nil {
		entries = append(entries, entry("Ordered", jen.True()))
	}
	if k.flat(k.t.Shape, nil) {
		entries = append(entries, entry("Flat", jen.True()))
	}
	return entries
}

// flat reports whether s, which is at path, shares no memory but for the strings of the group.
func (k *keyEmitter) flat(s *schema.Shape, path schema.Path) bool {
	switch s.Kind {
	case schema.String:
		return slices.ContainsFunc(k.Group, func(f schema.KeyField) bool { return path.HasPrefix(f.Path) })
	case schema.Array:
		return k.flat(s.Elem, path)
	case schema.Struct, schema.Null:
		return !s.Partial && !slices.ContainsFunc(s.Fields, func(f *schema.Field) bool { return !k.flat(f.Shape, path.With(f)) })
	}
	return slices.Contains([]schema.Kind{schema.Bool, schema.Int, schema.Uint, schema.Float, schema.Complex, schema.Time}, s.Kind)
}

func (k *keyEmitter) groupType() *jen.Statement {
	if len(k.Group) == 1 {
		return k.typ(k.Group[0].Shape.Type)
	}
	return jen.Id(k.id + "Key")
}

func (k *keyEmitter) groupStruct() {
	if len(k.Group) == 1 {
		return
	}
	k.declare(fmt.Sprintf("%sKey identifies a group of %[1]s.", k.id), code("type %sKey =", k.id).StructFunc(func(g *jen.Group) {
		for _, f := range k.Group {
			g.Id(f.Name).Add(k.typ(f.Shape.Type))
		}
	}))
}
