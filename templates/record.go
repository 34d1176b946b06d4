package templates

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// record writes TRecord and its binary codec.
func (f *file) record(t *schema.Type) {
	encode, decode := f.name("encode", t.Name), f.name("decode", t.Name)
	entries := []jen.Code{
		entry("Name", jen.Lit(t.Name)),
		entry("Append", jen.Id(encode)),
		entry("Decode", jen.Id(decode)),
	}
	forms := f.formsOf(t)
	entries = append(entries, forms.entries()...)
	f.declare(t.Name+"Record encodes and decodes "+t.Name+" records.",
		jen.Var().Id(t.Name+"Record").Op("=").Op("&").Add(codec("Record")).Types(f.typ(t.GoType)).Add(literal(entries...)))
	f.encodeRecord(t, encode)
	f.decodeRecord(t, decode)
	f.forms(t, forms)
}

// recordParam is the parameter "v *T".
func (f *file) recordParam(t *schema.Type) jen.Code { return jen.Id("v").Op("*").Add(f.typ(t.GoType)) }

func (f *file) encodeRecord(t *schema.Type, name string) {
	b := f.newBody(t.Name)
	switch {
	case !t.Shape.Nested || f.helperFor(t.Shape) == nil:
		b.writeInline(record, t.Shape)
		b.returnDst(jen.Nil())
	case f.helperFor(t.Shape).fallible:
		b.add(jen.Return(b.callWrite(f.helperFor(t.Shape), record)))
	default:
		b.add(jen.Return(b.callWrite(f.helperFor(t.Shape), record), jen.Nil()))
	}
	b.function(name, jen.Params(code("dst []byte"), f.recordParam(t)), code("([]byte, error)"))
}

func (f *file) decodeRecord(t *schema.Type, name string) {
	b := f.newBody(t.Name)
	b.reset(t)
	b.add(code("d :="), codec("NewDecoder").Call(code("src")))
	if t.Shape.Nested {
		b.read(record, t.Shape)
	} else {
		b.readInline(record, t.Shape)
	}
	b.add(code("return d.Finish(%q)", t.Name))
	b.function(name, jen.Params(code("src string"), f.recordParam(t)), code("error"))
}

// reset zeroes the record, unless reading it is sure to overwrite every part.
func (b *body) reset(t *schema.Type) {
	keeps := []schema.Kind{schema.Pointer, schema.Slice, schema.Opaque}
	if t.Shape.Any(func(s *schema.Shape) bool { return s.Partial || slices.Contains(keeps, s.Kind) }) {
		b.add(code("*v ="), b.typ(t.GoType).Values())
	}
}
