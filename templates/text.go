package templates

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// A form is a struct laid out as the cells of a text row, or the members of a JSON object.
type form struct {
	shape   *schema.Shape
	json    bool
	leaves  []schema.Leaf
	problem string

	name          string // of its variable
	parse, format string
	written       bool
}

// forms are a type's two forms, which are one if nothing tells them apart.
type forms struct{ text, json *form }

func newForm(s *schema.Shape, json bool) *form {
	if json {
		return &form{shape: s, json: true, leaves: members(s)}
	}
	return &form{shape: s, leaves: s.Leaves("csv", schema.TextMarshaler)}
}

func (f *file) formsOf(t *schema.Type) forms {
	text, json := newForm(t.Shape, false), newForm(t.Shape, true)
	text.problem, json.problem = text.check(t.Name, nil), json.check(t.Name, map[*schema.Shape]bool{})
	text.name, text.parse, text.format = f.name("text", t.Name), f.name("parse", t.Name), f.name("format", t.Name)
	shared := text.problem == "" && slices.EqualFunc(text.leaves, json.leaves, func(a, b schema.Leaf) bool {
		return slices.Equal(a.Path, b.Path) && !calls(held(a.Shape), schema.ReadsJSON) && !calls(held(a.Shape), schema.WritesJSON)
	})
	switch {
	case shared && slices.EqualFunc(text.leaves, json.leaves, func(a, b schema.Leaf) bool { return a.Name == b.Name }):
		json = text
	case shared:
		json.name, json.parse, json.format, json.written = f.name("json", t.Name), text.parse, text.format, true
	default:
		json.name, json.parse, json.format = f.name("json", t.Name), f.name("parse", t.Name, "JSON"), f.name("format", t.Name, "JSON")
	}
	return forms{text, json}
}

func (fs forms) entries() []jen.Code {
	return []jen.Code{entry("Text", jen.Id(fs.text.name)), entry("JSON", jen.Id(fs.json.name))}
}

// forms writes the parsers and formatters of a type.
func (f *file) forms(t *schema.Type, fs forms) {
	for _, fm := range slices.Compact([]*form{fs.text, fs.json}) {
		entries := []jen.Code{entry("Fields", fm.fields()), entry("Parse", jen.Id(fm.parse)), entry("Format", jen.Id(fm.format))}
		if fm.problem != "" {
			entries, fm.written = []jen.Code{entry("Problem", jen.Lit(fm.problem))}, true
		}
		f.declare("", jen.Var().Id(fm.name).Op("=").Op("&").Add(codec("Form")).Types(f.typ(t.GoType)).Add(literal(entries...)))
		f.formFunctions(fm)
	}
}

func (f *file) formFunctions(fm *form) {
	if fm.written {
		return
	}
	fm.written = true
	v := jen.Id("v").Op("*").Add(f.typ(fm.shape.Type))
	parser, formatter := &rowBody{body: f.newBody(""), form: fm}, &rowBody{body: f.newBody(""), form: fm}
	parser.parseLeaves(0, len(fm.leaves), 0)
	parser.function(fm.parse, jen.Params(code("r *").Add(codec("RowReader")), v))
	formatter.formatLeaves(0, len(fm.leaves), 0)
	formatter.function(fm.format, jen.Params(code("w *").Add(codec("RowWriter")), v))
	for _, object := range parser.used {
		if !object.written {
			f.declare("", jen.Var().Id(object.name).Op("=").Add(object.fields()))
			f.formFunctions(object)
		}
	}
}

func (fm *form) fields() jen.Code {
	var fields []jen.Code
	for _, leaf := range fm.leaves {
		s, field := held(leaf.Shape), fmt.Sprintf("Name: %q", leaf.Name)
		if slices.Contains([]schema.Kind{schema.Int, schema.Uint, schema.Float}, s.Kind) && !calls(s, schema.ReadsText) {
			field += ", Number: true"
		}
		if leaf.Shape.Optional() || s.Kind == schema.Bytes && !marshalsText(s) || len(leaf.Path.Pointers()) > 0 {
			field += ", Optional: true"
		}
		fields = append(fields, code("{%s}", field))
	}
	return jen.Index().Add(codec("Field"), literal(fields...))
}

// members lays out a struct as JSON does: only embedded structs are opened.
func members(s *schema.Shape) []schema.Leaf {
	var leaves []schema.Leaf
	for _, leaf := range s.Leaves("json", schema.TextMarshaler|schema.JSONMarshaler) {
		closed := slices.IndexFunc(leaf.Path, func(f *schema.Field) bool { return !f.Inlined("json") })
		if closed >= 0 && closed < len(leaf.Path)-1 {
			field := leaf.Path[closed]
			name, _ := field.Tagged("json")
			leaf = schema.Leaf{Path: leaf.Path[:closed+1], Shape: field.Shape, Name: cmp.Or(name, schema.SnakeCase(field.Name))}
		}
		leaves = append(leaves, leaf)
	}
	return slices.CompactFunc(leaves, func(a, b schema.Leaf) bool { return slices.Equal(a.Path, b.Path) })
}

// check returns why the struct called name cannot have this form, or "".
func (fm *form) check(name string, seen map[*schema.Shape]bool) string {
	tag, medium := "csv", "text"
	if fm.json {
		tag, medium = "json", "JSON"
	}
	names := map[string]schema.Path{}
	for _, leaf := range fm.leaves {
		path := name + "." + leaf.Path.String()
		if first, taken := names[leaf.Name]; taken {
			return fmt.Sprintf("%s and %s.%s are both named %q in %s; rename one with a %s tag", path, name, first, leaf.Name, medium, tag)
		}
		names[leaf.Name] = leaf.Path
		if fm.json && strings.ContainsFunc(leaf.Name, func(r rune) bool { return r < ' ' || r == '"' || r == '\\' }) {
			return fmt.Sprintf("%s: the name %q would need escapes; change its json tag", path, leaf.Name)
		}
		if s := held(leaf.Shape); fm.json {
			if problem := checkJSON(path, s, seen, nil); problem != "" {
				return problem
			}
		} else if !isCell(s) {
			return formless(path, leaf.Shape, medium, tag)
		}
	}
	return ""
}

// checkJSON is check for a value that is held directly by the given slices, maps and pointers.
func checkJSON(path string, s *schema.Shape, seen map[*schema.Shape]bool, holders []*schema.Shape) string {
	switch {
	case isCell(s) || marshalsJSON(s) || seen[s]:
		return ""
	case s.Kind == schema.Struct:
		seen[s] = true
		return newForm(s, true).check(path, seen)
	case s.Optional() || slices.Contains(holders, s):
	case s.Kind == schema.Slice || s.Kind == schema.Array,
		s.Kind == schema.Map && slices.Contains([]schema.Kind{schema.String, schema.Int, schema.Uint}, s.Key.Kind):
		return checkJSON(path, held(s.Elem), seen, append(holders, s))
	}
	return formless(path, s, "JSON", "json")
}

func formless(path string, s *schema.Shape, medium, tag string) string {
	return fmt.Sprintf("%s: %s has no form in %s; leave it out with the tag %s:\"-\", or give it a type with MarshalText and UnmarshalText", path, s, medium, tag)
}

// held returns what an optional shape holds, and any other shape itself.
func held(s *schema.Shape) *schema.Shape {
	if s.Optional() {
		return s.Elem
	}
	return s
}

// isCell reports whether one cell of text can hold a value of s.
func isCell(s *schema.Shape) bool {
	_, isPrimitive := primitiveOf(s)
	return isPrimitive && s.Kind != schema.Complex || isByteArray(s) || marshalsText(s)
}

func marshalsText(s *schema.Shape) bool { return usesMethods(s, schema.TextMarshaler) }
func marshalsJSON(s *schema.Shape) bool { return usesMethods(s, schema.JSONMarshaler) }

func usesMethods(s *schema.Shape, methods schema.Methods) bool {
	return !s.Is("time", "Time") && !s.Optional() && s.Methods.Has(methods)
}

// calls reports whether a form calls one method of s. A value that is a cell
// needs no counterpart, as with encoding/json. Any other would have two layouts.
func calls(s *schema.Shape, method schema.Methods) bool {
	return usesMethods(s, method) && (isCell(s) || marshalsJSON(s) && method&(schema.ReadsJSON|schema.WritesJSON) != 0)
}
