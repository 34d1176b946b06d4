package templates

import (
	"fmt"
	"regexp"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// A primitive is a function of package codec, and the method of its Decoder that reads the result.
type primitive struct {
	write, takes  string
	read, returns string
}

// primitiveOf returns how a record holds s, if one call writes it.
func primitiveOf(s *schema.Shape) (p primitive, ok bool) {
	sized := func(name string) string {
		if s.Bits == 0 {
			return name
		}
		return fmt.Sprint(name, s.Bits)
	}
	switch s.Kind {
	case schema.Bool:
		p = primitive{"AppendBool", "bool", "Bool", "bool"}
	case schema.Int:
		p = primitive{"AppendInt", "int64", sized("Int"), sized("int")}
	case schema.Uint:
		p = primitive{"AppendUint", "uint64", sized("Uint"), sized("uint")}
	case schema.Float:
		p = primitive{sized("AppendFloat"), sized("float"), sized("Float"), sized("float")}
	case schema.Complex:
		p = primitive{"AppendComplex", "complex128", "Complex", "complex128"}
	case schema.String:
		p = primitive{"AppendString", "string", "Text", "string"}
	case schema.Bytes:
		p = primitive{"AppendBytes", "[]byte", "Bytes", "[]byte"}
	case schema.Time:
		p = primitive{"AppendTime", "time.Time", "Time", "time.Time"}
	}
	return p, p.write != ""
}

// marshalers are the ways to encode an opaque type, best first.
var marshalers = []marshaler{
	{schema.BinaryAppender, "AppendAppended", "AppendBinary", "Unmarshal", "UnmarshalBinary"},
	{schema.BinaryMarshaler, "AppendMarshaled", "MarshalBinary", "Unmarshal", "UnmarshalBinary"},
	{schema.GobEncoder, "AppendMarshaled", "GobEncode", "Unmarshal", "GobDecode"},
	{schema.TextAppender, "AppendAppended", "AppendText", "Unmarshal", "UnmarshalText"},
	{schema.TextMarshaler, "AppendMarshaled", "MarshalText", "Unmarshal", "UnmarshalText"},
	{schema.Valuer | schema.Scanner, "AppendValued", "Value", "Scan", "Scan"},
}

type marshaler struct {
	needs              schema.Methods
	write, writeMethod string
	read, readMethod   string
}

func marshalerOf(s *schema.Shape) marshaler {
	for _, m := range marshalers {
		if s.Methods.Has(m.needs) {
			return m
		}
	}
	panic("opaque type " + s.String() + " has no marshaler")
}

// write appends the binary form of x to dst.
func (b *body) write(x place, s *schema.Shape) {
	switch h := b.helperFor(s); {
	case h == nil:
		b.writeInline(x, s)
	case h.fallible:
		b.try(b.callHelper(h, h.write, "dst", x), code("err"))
	default:
		b.add(code("dst ="), b.callHelper(h, h.write, "dst", x))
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
				b.visitEntry(key, elem, s, b.write)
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

func (b *body) visitEntry(key, elem place, s *schema.Shape, visit func(place, *schema.Shape)) {
	if s.Key.MinSize() > 0 {
		visit(key, s.Key)
	}
	if s.Elem.MinSize() > 0 {
		visit(elem, s.Elem)
	}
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

// read sets x, whose pointers and opaque parts are zero, from the decoder d.
func (b *body) read(x place, s *schema.Shape) {
	if h := b.helperFor(s); h != nil {
		b.add(b.callHelper(h, h.read, "d", x))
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
		b.add(code("var %s", key), b.typ(s.Key.Type))
		b.add(code("var %s", elem), b.typ(s.Elem.Type))
		if elemSize(s) == 0 {
			b.add(code("d.Skip(1)"))
		}
		b.visitEntry(key, elem, s, b.read)
		b.add(code("%s = %s", x.index(key.expr), elem))
	})
}

func isByteArray(s *schema.Shape) bool { return s.Kind == schema.Array && s.Elem.IsByte() }

// elemSize is MinSize for an element of a slice or an entry of a map.
func elemSize(s *schema.Shape) int {
	if s.Kind == schema.Map {
		return s.Key.MinSize() + s.Elem.MinSize()
	}
	return s.Elem.MinSize()
}
