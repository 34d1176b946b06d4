package templates

import (
	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// read sets x, whose pointers and opaque parts are zero, from the decoder d.
func (b *body) read(x place, s *schema.Shape) {
	if h := b.helperFor(s); h != nil {
		b.add(b.callRead(h, x))
	} else {
		b.readInline(x, s)
	}
}

func (b *body) readInline(x place, s *schema.Shape) {
	switch p, ok := primitiveOf(s); {
	case ok:
		b.add(code("%s =", x), b.convert(s, p.returns, code("d.%s()", p.read)))
	case s.Kind == schema.Pointer:
		b.when(code("d.Bool()"), func() {
			b.allocate(x, s)
			b.read(x.elem(s), s.Elem)
		})
	case s.MinSize() == 0:
	case isByteArray(s):
		b.add(code("d.Fill(%s)", x.index(":")))
	case s.Kind == schema.Array:
		b.each(x, func(elem place) { b.read(elem, s.Elem) })
	case s.Kind == schema.Slice:
		b.readSlice(x, s)
	case s.Kind == schema.Map:
		b.readMap(x, s)
	case s.Kind == schema.Opaque:
		m := marshalerOf(s)
		b.add(code("d.%s(%s)", m.read, x.dot(m.readMethod)))
	default:
		for _, f := range s.Fields {
			b.read(x.dot(f.Name), f.Shape)
		}
	}
}

// allocate points the pointer at x to a new zero value.
func (b *body) allocate(x place, s *schema.Shape) {
	b.add(code("%s =", x), jen.New(b.typ(s.Elem.Type)))
}

func (b *body) readSlice(x place, s *schema.Shape) {
	b.add(code("%s =", x), codec("MakeSlice").Types(b.typ(s.Type)).Call(code("d, %d", max(elemSize(s), 1))))
	if elemSize(s) == 0 {
		b.add(code("d.Skip(len(%s))", x))
		return
	}
	b.each(x, func(elem place) { b.read(elem, s.Elem) })
}

func (b *body) readMap(x place, s *schema.Shape) {
	key, elem := variable(b.local("key")), variable(b.local("elem"))
	b.loop(jen.Range().Add(codec("MakeMap")).Call(code("d"), x.address(), code("%d", max(elemSize(s), 1))), func() {
		if elemSize(s) == 0 {
			b.add(code("d.Skip(1)"))
		}
		b.readVariable(key, s.Key)
		b.readVariable(elem, s.Elem)
		b.add(code("%s = %s", x.index(key.expr), elem))
	})
}

func (b *body) readVariable(x place, s *schema.Shape) {
	if p, ok := primitiveOf(s); ok {
		b.add(code("%s :=", x), b.convert(s, p.returns, code("d.%s()", p.read)))
		return
	}
	b.add(code("var %s", x), b.typ(s.Type))
	b.read(x, s)
}
