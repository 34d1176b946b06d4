package templates

import (
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// write appends the binary form of x to dst.
func (b *body) write(x place, s *schema.Shape) {
	switch h := b.helperFor(s); {
	case h == nil:
		b.writeInline(x, s)
	case h.fallible:
		b.try(b.callWrite(h, x), code("err"))
	default:
		b.sets(b.callWrite(h, x))
	}
}

func (b *body) writeInline(x place, s *schema.Shape) {
	switch p, ok := primitiveOf(s); {
	case ok:
		b.appends(p.write, as(p.takes, x, s))
	case s.Kind == schema.Pointer:
		b.appends("AppendBool", x.present(s))
		b.when(x.present(s), func() { b.write(x.elem(s), s.Elem) })
	case s.MinSize() == 0:
	case isByteArray(s):
		b.add(code("dst = append(dst, %s...)", x.index(":")))
	case s.Kind == schema.Array:
		b.each(x, func(elem place) { b.write(elem, s.Elem) })
	case s.Kind == schema.Slice || s.Kind == schema.Map:
		b.appends("AppendLen", code("len(%s), %[1]s == nil", x))
		b.writeElements(x, s)
	case s.Kind == schema.Opaque:
		m := marshalerOf(s)
		b.try(codec(m.write).Call(code("dst"), x.dot(m.writeMethod).value()), b.wrap(x, code("err")))
	default:
		for _, f := range s.Fields {
			b.write(x.dot(f.Name), f.Shape)
		}
	}
}

func (b *body) writeElements(x place, s *schema.Shape) {
	switch {
	case elemSize(s) == 0: // a byte each, so that a corrupt length is found out
		b.add(code("dst = append(dst, make([]byte, len(%s))...)", x))
	case s.Kind == schema.Slice:
		b.each(x, func(elem place) { b.write(elem, s.Elem) })
	default:
		key, elem, entries := b.entryVariable("key", s.Key), b.entryVariable("elem", s.Elem), b.local("entries")
		clause := code("%s, %s := range %s", key, elem, x)
		if elem.expr == "_" {
			clause = code("%s := range %s", key, x)
		}
		b.when(code("len(%s) > 0", x), func() {
			b.add(code("var %s", entries), codec("Entries"))
			b.loop(clause, func() {
				b.add(code("%s.Begin(dst)", entries))
				b.write(key, s.Key)
				b.write(elem, s.Elem)
			})
			b.add(code("dst = %s.Sort(dst)", entries))
		})
	}
}

func (b *body) entryVariable(name string, s *schema.Shape) place {
	if s.MinSize() == 0 {
		return variable("_")
	}
	return variable(b.local(name))
}

// try adds a call that returns dst and an error.
func (b *body) try(call, failure jen.Code) {
	b.usesErr = true
	b.add(jen.If(code("dst, err =").Add(call), code("err != nil")).Block(jen.Return(jen.Nil(), failure)))
}

var selectors = regexp.MustCompile(`\.[\pL\pN_]+`)

// wrap returns err with the name of the field at x before it.
func (b *body) wrap(x place, err jen.Code) jen.Code {
	path := b.subject
	for _, selector := range selectors.FindAllString(x.expr, -1) {
		path += selector
	}
	return jen.Qual("fmt", "Errorf").Call(jen.Lit(path+": %w"), err)
}
