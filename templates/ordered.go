package templates

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// An ordered is how a key holds a shape that one call writes.
type ordered struct {
	primitive
	layout string
	rest   string // the Decoder method that restores what the key leaves out
	skip   string // the Decoder call that passes over it, if that is cheaper than reading
}

func orderedOf(s *schema.Shape) (o ordered, ok bool) {
	switch p, _ := primitiveOf(s); s.Kind {
	case schema.Bool:
		o = ordered{primitive: p, layout: "bool"}
	case schema.Int, schema.Uint:
		o = ordered{primitive: p, layout: "int"}
	case schema.Float:
		o = ordered{primitive{"AppendKeyFloat", "float64", "KeyFloat", "float64"}, "float", "FloatRest", "Skip(8)"}
	case schema.String:
		o = ordered{primitive{"AppendKeyString", "string", "KeyText", "string"}, "string", "", "SkipKeyText()"}
	case schema.Bytes:
		o = ordered{primitive{"AppendKeyBytes", "[]byte", "KeyBytes", "[]byte"}, "string", "", "SkipKeyText()"}
	case schema.Time:
		o = ordered{primitive{"AppendKeyTime", "time.Time", "KeyTime", "time.Time"}, "time", "TimeRest", ""}
	case schema.Opaque: // the only one that a key may hold
		o = ordered{primitive{"AppendKeyAddr", "net/netip.Addr", "KeyAddr", "net/netip.Addr"}, "addr", "", ""}
	}
	return o, o.layout != ""
}

// layout describes the encoding of s in a key.
func layout(s *schema.Shape) string {
	switch o, ok := orderedOf(s); {
	case ok:
		return o.layout
	case s.Optional():
		return "?" + layout(s.Elem)
	case isByteArray(s):
		return fmt.Sprintf("[%d]byte", s.Len)
	case s.Kind == schema.Array:
		return fmt.Sprintf("[%d]%s", s.Len, layout(s.Elem))
	case s.Kind == schema.Slice:
		return "[]" + layout(s.Elem)
	}
	var fields []string
	for _, f := range s.Fields {
		fields = append(fields, layout(f.Shape))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

// parts visits the elements of an array or the fields of a struct.
func (b *body) parts(x place, s *schema.Shape, visit func(place, *schema.Shape)) {
	if s.Kind == schema.Array && s.MinSize() > 0 {
		b.each(x, func(elem place) { visit(elem, s.Elem) })
	}
	for _, f := range s.Fields {
		visit(x.dot(f.Name), f.Shape)
	}
}

func (b *body) writeKeyField(x place, f schema.KeyField) {
	if !f.Descending {
		b.writeKey(x, f.Shape)
		return
	}
	b.add(code("start %s len(dst)", b.assign("start")))
	b.writeKey(x, f.Shape)
	b.add(codec("Invert").Call(code("dst[start:]")))
}

// writeKey appends x to the key in dst.
func (b *body) writeKey(x place, s *schema.Shape) {
	switch o, ok := orderedOf(s); {
	case ok:
		b.appends(o.write, as(o.takes, x, s))
	case s.Optional():
		b.appends("AppendBool", x.present(s))
		b.when(x.present(s), func() { b.writeKey(x.elem(s), s.Elem) })
	case isByteArray(s):
		b.writeInline(x, s)
	case s.Kind == schema.Slice:
		b.eachOf(x, s, func(elem place) {
			b.appends("AppendBool", jen.True())
			b.writeKey(elem, s.Elem)
		})
		b.appends("AppendBool", jen.False())
	default:
		b.parts(x, s, b.writeKey)
	}
}

// eachOf is each for a slice whose elements may take no bytes, and so never be mentioned.
func (b *body) eachOf(x place, s *schema.Shape, visit func(elem place)) {
	if s.Elem.MinSize() == 0 {
		b.loop(code("range %s", x), func() { visit(x.index("0")) })
	} else {
		b.each(x, visit)
	}
}

// hasRest reports whether a key leaves something out of s.
func hasRest(s *schema.Shape) bool {
	o, _ := orderedOf(s)
	if o.rest != "" || s.Kind == schema.Bytes || s.Kind == schema.Slice || s.Kind == schema.Null {
		return true
	}
	for _, child := range s.Children() {
		if s.MinSize() > 0 && hasRest(child) {
			return true
		}
	}
	return false
}

// writeRest appends to the value in dst what writeKey leaves out of x.
func (b *body) writeRest(x place, s *schema.Shape) {
	switch o, _ := orderedOf(s); {
	case !hasRest(s):
	case o.rest != "":
		b.appends("Append"+o.rest, as(o.takes, x, s))
	case s.Kind == schema.Pointer:
		b.when(x.present(s), func() { b.writeRest(x.elem(s), s.Elem) })
	case s.Kind == schema.Null:
		statement := jen.If(jen.Op("!").Add(x.present(s))).Add(b.block(func() { b.write(x.elem(s), s.Elem) }))
		if hasRest(s.Elem) {
			statement.Else().Add(b.block(func() { b.writeRest(x.elem(s), s.Elem) }))
		}
		b.add(statement)
	case s.Kind == schema.Bytes || s.Kind == schema.Slice:
		if s.Kind == schema.Slice && hasRest(s.Elem) {
			b.each(x, func(elem place) { b.writeRest(elem, s.Elem) })
		}
		b.appends("AppendNilRest", code("len(%s), %[1]s == nil", x))
	default:
		b.parts(x, s, b.writeRest)
	}
}

// inDirection surrounds the reading of a descending field from the decoder k.
func (b *body) inDirection(f schema.KeyField, read func()) {
	if f.Descending {
		b.add(code("k.Invert()"))
		defer b.add(code("k.Invert()"))
	}
	read()
}

// readKey sets x from the decoders of the key, k, and of the value, d.
func (b *body) readKey(x place, s *schema.Shape) {
	switch o, ok := orderedOf(s); {
	case s.Kind == schema.Bytes:
		b.add(code("%s =", x), codec("NilRest").Call(code("d, k.%s()", o.read)))
	case o.rest != "":
		b.add(code("%s =", x), b.convert(s, o.returns, code("d.%s(k.%s())", o.rest, o.read)))
	case ok:
		b.add(code("%s =", x), b.convert(s, o.returns, code("k.%s()", o.read)))
	case s.Kind == schema.Pointer:
		b.when(code("k.Bool()"), func() {
			b.allocate(x, s)
			b.readKey(x.elem(s), s.Elem)
		})
	case s.Kind == schema.Null:
		b.add(code("if %s = k.Bool(); %[1]s", x.dot("Valid")), b.block(func() { b.readKey(x.elem(s), s.Elem) }),
			jen.Else(), b.block(func() { b.read(x.elem(s), s.Elem) }))
	case isByteArray(s):
		b.add(code("k.Fill(%s)", x.index(":")))
	case s.Kind == schema.Slice:
		elem := variable(b.local("elem"))
		b.loop(code("k.Bool()"), func() {
			b.add(code("var %s", elem), b.typ(s.Elem.Type))
			b.readKey(elem, s.Elem)
			b.add(code("%s = append(%[1]s, %s)", x, elem))
		})
		b.add(code("%s =", x), codec("NilRest").Call(code("d, %s", x)))
	default:
		b.parts(x, s, b.readKey)
	}
}

// skipKey passes over a value of s in the decoder k.
func (b *body) skipKey(s *schema.Shape) {
	switch o, ok := orderedOf(s); {
	case o.skip != "":
		b.add(code("k.%s", o.skip))
	case ok:
		b.add(code("k.%s()", o.read))
	case s.Optional():
		b.when(code("k.Bool()"), func() { b.skipKey(s.Elem) })
	case isByteArray(s):
		b.add(code("k.Skip(%d)", s.Len))
	case s.Kind == schema.Array:
		b.loop(code("range %d", s.Len), func() { b.skipKey(s.Elem) })
	case s.Kind == schema.Slice:
		b.loop(code("k.Bool()"), func() { b.skipKey(s.Elem) })
	default:
		for _, f := range s.Fields {
			b.skipKey(f.Shape)
		}
	}
}
