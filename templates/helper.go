package templates

import (
	"go/types"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
)

// A helper is the pair of functions that write and read a named struct or a
// recursive type, wherever a record holds one.
type helper struct {
	shape       *schema.Shape
	write, read string
	fallible    bool
}

// helperFor returns nil for a shape that is written inline.
func (f *file) helperFor(s *schema.Shape) *helper {
	if !s.Named() || !s.Recursive && s.Kind != schema.Struct || s.MinSize() == 0 {
		return nil
	}
	if f.helpers[s] == nil {
		name := typeWords(s.Type)
		fallible := s.Any(func(s *schema.Shape) bool { return s.Kind == schema.Opaque || s.Recursive })
		f.helpers[s] = &helper{shape: s, write: f.name("append", name), read: f.name("read", name), fallible: fallible}
		f.pending = append(f.pending, f.helpers[s])
	}
	return f.helpers[s]
}

// typeWords names Pair[string, Cents] as PairStringCents.
func typeWords(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return capitalize(t.Name())
	case *types.Named:
		words := capitalize(t.Obj().Name())
		for arg := range t.TypeArgs().Types() {
			words += typeWords(arg)
		}
		return words
	}
	return ""
}

// pendingHelpers writes the helpers that have been called, and those that they call.
func (f *file) pendingHelpers() {
	for ; len(f.pending) > 0; f.pending = f.pending[1:] {
		f.writeHelper(f.pending[0])
		f.readHelper(f.pending[0])
	}
}

func (f *file) helperBody(h *helper, first jen.Code) (b *body, params *jen.Statement) {
	b = f.newBody(h.shape.Type.(*types.Named).Obj().Name())
	list := []jen.Code{first, jen.Id("v").Op("*").Add(f.typ(h.shape.Type))}
	if b.recursive = h.shape.Recursive; b.recursive {
		list = append(list, code("depth int"))
	}
	return b, jen.Params(list...)
}

func (f *file) writeHelper(h *helper) {
	b, params := f.helperBody(h, code("dst []byte"))
	if b.recursive {
		b.when(code("depth >").Add(codec("MaxDepth")), func() { b.add(code("return nil,"), b.wrap(record, codec("ErrTooDeep"))) })
	}
	b.writeInline(record, h.shape)
	if h.fallible {
		b.returnDst(jen.Nil())
		b.function(h.write, params, code("([]byte, error)"))
	} else {
		b.returnDst()
		b.function(h.write, params, code("[]byte"))
	}
}

func (f *file) readHelper(h *helper) {
	b, params := f.helperBody(h, code("d *").Add(codec("Decoder")))
	if b.recursive {
		b.when(code("d.TooDeep(depth)"), func() { b.add(jen.Return()) })
	}
	b.readInline(record, h.shape)
	b.function(h.read, params)
}

func (b *body) callWrite(h *helper, x place) jen.Code { return b.callHelper(h, h.write, "dst", x) }
func (b *body) callRead(h *helper, x place) jen.Code  { return b.callHelper(h, h.read, "d", x) }

// callHelper returns fn(first, &x), with the depth if the helper takes one.
func (b *body) callHelper(h *helper, fn, first string, x place) jen.Code {
	args := []jen.Code{jen.Id(first), x.address()}
	switch {
	case h.shape.Recursive && b.recursive:
		args = append(args, code("depth+1"))
	case h.shape.Recursive:
		args = append(args, code("1"))
	}
	return jen.Id(fn).Call(args...)
}
