package templates

import (
	"cmp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// A rowBody is the body of a form's parser, which reads from r, or of its formatter, which writes to w.
type rowBody struct {
	*body
	form   *form
	layout string  // the tag of the field in hand
	used   []*form // of the nested structs
}

// eachLeaf visits the leaves from first up to end, which are known to be
// reachable through that many pointers. Those behind a further pointer go to group together.
func (b *rowBody) eachLeaf(first, end, pointers int, single func(i int, x place, s *schema.Shape), group func(first, end int, pointer schema.Path)) {
	for i := first; i < end; {
		leaf, start := b.form.leaves[i], i
		i++
		further := leaf.Path.Pointers()[pointers:]
		if len(further) == 0 {
			b.layout = leaf.Path.Field().Tag.Get("layout")
			single(start, record.at(leaf.Path), leaf.Shape)
			continue
		}
		for i < end && b.form.leaves[i].Path.HasPrefix(further[0]) {
			i++
		}
		group(start, i, further[0])
	}
}

func (b *rowBody) parseLeaves(first, end, pointers int) {
	b.eachLeaf(first, end, pointers, b.parse, func(first, end int, pointer schema.Path) {
		b.when(code("r.AnyPresent(%d, %d)", first, end-1), func() {
			b.allocate(record.at(pointer), pointer.Field().Shape)
			b.parseLeaves(first, end, pointers+1)
		})
	})
}

func (b *rowBody) formatLeaves(first, end, pointers int) {
	format := func(_ int, x place, s *schema.Shape) { b.format(x, s) }
	b.eachLeaf(first, end, pointers, format, func(first, end int, pointer schema.Path) {
		b.orAbsent(code("%s != nil", record.at(pointer)), end-first, func() { b.formatLeaves(first, end, pointers+1) })
	})
}

// parse sets x, which is zero, from cell i.
func (b *rowBody) parse(i int, x place, s *schema.Shape) {
	switch p, isPrimitive := primitiveOf(s); {
	case s.Optional():
		b.parseOptional(i, x, s)
	case s.Kind == schema.Time && b.layout != "":
		b.add(code("%s =", x), b.convert(s, p.returns, code("r.TimeAs(%d, %q)", i, b.layout)))
	case b.form.json && calls(s, schema.ReadsJSON) && isNilable(s):
		b.when(code("r.Present(%d)", i), func() { b.add(code("r.DecodeJSON(%d,", i), x.address(), code(")")) })
	case b.form.json && calls(s, schema.ReadsJSON):
		b.add(code("r.DecodeJSON(%d,", i), x.address(), code(")"))
	case calls(s, schema.ReadsText):
		b.add(code("r.Unmarshal(%d,", i), x.address(), code(")"))
	case s.Is("encoding/json", "RawMessage"): // text, though other bytes are base64
		b.when(code("r.PresentString(%d)", i), func() { b.add(code("%s = []byte(r.String(%d))", x, i)) })
	case s.Is("time", "Duration"):
		b.add(code("%s = r.Duration(%d)", x, i))
	case isPrimitive:
		b.add(code("%s =", x), b.convert(s, p.returns, code("r.%s(%d)", strings.Replace(p.read, "Text", "String", 1), i)))
	case isByteArray(s):
		b.add(code("r.Fill(%d, %s)", i, x.index(":")))
	case s.Kind == schema.Struct:
		object := b.object(s)
		b.add(code("%s(r.Object(%d, %s),", object.parse, i, object.name), x.address(), code(")"))
	case s.Kind == schema.Array:
		index := b.local("i")
		b.loop(code("%s, r := range r.Elements(%d, %d)", index, i, s.Len), func() { b.parse(0, x.index(index), s.Elem) })
	default:
		b.when(code("r.Present(%d)", i), func() { b.parseCollection(i, x, s) })
	}
}

func (b *rowBody) parseOptional(i int, x place, s *schema.Shape) {
	test := "Present"
	if s.Elem.Kind == schema.String || s.Elem.Kind == schema.Bytes || calls(s.Elem, schema.ReadsText) {
		test = "PresentString"
	}
	b.when(code("r.%s(%d)", test, i), func() {
		if s.Kind == schema.Null {
			b.add(code("%s = true", x.dot("Valid")))
		} else {
			b.allocate(x, s)
		}
		b.parse(i, x.elem(s), s.Elem)
	})
}

func (b *rowBody) parseCollection(i int, x place, s *schema.Shape) {
	key, elem := variable(b.local("key")), variable(b.local("elem"))
	clause := code("_, r := range r.Elements(%d, -1)", i)
	if s.Kind == schema.Map {
		clause = code("r := range r.Members(%d)", i)
	}
	b.add(code("%s =", x), b.typ(s.Type).Values())
	b.loop(clause, func() {
		b.add(code("var %s", elem), b.typ(s.Elem.Type))
		b.parse(0, elem, s.Elem)
		if s.Kind == schema.Slice {
			b.add(code("%s = append(%[1]s, %s)", x, elem))
			return
		}
		b.add(code("var %s", key), b.typ(s.Key.Type))
		b.asText().parse(1, key, s.Key)
		b.add(code("%s = %s", x.index(key.expr), elem))
	})
}

// format writes x as the next cell.
func (b *rowBody) format(x place, s *schema.Shape) {
	switch p, isPrimitive := primitiveOf(s); {
	case s.Optional():
		b.orAbsent(x.present(s), 1, func() { b.format(x.elem(s), s.Elem) })
	case s.Kind == schema.Time && b.layout != "":
		b.add(code("w.TimeAs").Call(as(p.takes, x, s), jen.Lit(b.layout)))
	case b.form.json && calls(s, schema.WritesJSON):
		b.add(code("w.JSON").Call(x.address()))
	case calls(s, schema.WritesText):
		b.add(code("w.Marshal").Call(x.address()))
	case s.Is("encoding/json", "RawMessage"):
		b.orAbsent(code("%s != nil", x), 1, func() { b.add(code("w.String(string(%s))", x)) })
	case s.Is("time", "Duration"):
		b.add(code("w.Duration(%s)", x))
	case isPrimitive:
		b.add(code("w.%s", strings.TrimPrefix(p.write, "Append")).Call(as(p.takes, x, s)))
	case isByteArray(s):
		b.add(code("w.Bytes(%s)", x.index(":")))
	case s.Kind == schema.Struct:
		object := b.object(s)
		b.within(code("w.BeginObject(%s)", object.name), func() { b.add(jen.Id(object.format).Call(code("w"), x.address())) })
	case s.Kind == schema.Array:
		b.formatCollection(x, s)
	default:
		b.orAbsent(code("%s != nil", x), 1, func() { b.formatCollection(x, s) })
	}
}

func (b *rowBody) formatCollection(x place, s *schema.Shape) {
	if s.Kind != schema.Map {
		b.within(code("w.BeginArray()"), func() { b.each(x, func(elem place) { b.format(elem, s.Elem) }) })
		return
	}
	key, elem := variable(b.local("key")), variable(b.local("elem"))
	keys := jen.Qual("slices", "Sorted").Call(jen.Qual("maps", "Keys").Call(x.value()))
	b.within(code("w.BeginMap()"), func() {
		b.loop(code("_, %s := range", key).Add(keys), func() {
			b.add(code("%s := %s", elem, x.index(key.expr)))
			b.asText().format(key, s.Key)
			if s.Key.Kind != schema.String && !calls(s.Key, schema.WritesText) && !s.Key.Is("time", "Duration") {
				b.add(code("w.Quote()"))
			}
			b.format(elem, s.Elem)
		})
	})
}

// asText is for the key of a map, which has its text form even in JSON.
func (b *rowBody) asText() *rowBody { return &rowBody{body: b.body, form: &form{}} }

func (b *rowBody) within(begin jen.Code, fill func()) {
	b.when(begin, func() {
		fill()
		b.add(code("w.End()"))
	})
}

func (b *rowBody) orAbsent(present jen.Code, cells int, then func()) {
	b.add(jen.If(present), b.block(then), jen.Else(), b.block(func() {
		for range cells {
			b.add(code("w.Absent()"))
		}
	}))
}

// object returns the form of a struct that lies inside a JSON value.
func (b *rowBody) object(s *schema.Shape) *form {
	if b.objects[s] == nil {
		fm, name := newForm(s, true), cmp.Or(typeWords(s.Type), "Struct")
		fm.name, fm.parse, fm.format = b.name("fieldsOf", name), b.name("parse", name, "Object"), b.name("format", name, "Object")
		b.objects[s] = fm
	}
	b.used = append(b.used, b.objects[s])
	return b.objects[s]
}

func isNilable(s *schema.Shape) bool {
	return s.Kind == schema.Bytes || s.Kind == schema.Slice || s.Kind == schema.Map
}
