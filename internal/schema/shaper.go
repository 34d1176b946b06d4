package schema

import (
	"fmt"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const leaveOut = "leave the field out with the tag `reducegen:\"-\"`"

// A shaper works out the shapes of types, as seen from one package.
type shaper struct {
	pkg    *types.Package
	cache  typeutil.Map
	shapes []*Shape
	open   map[*types.Named]int // how many instances of each generic type are being filled
}

// maxInstances is how deeply instances of one generic type may nest. More means that they never end.
const maxInstances = 32

// shapeOf never fails: what cannot be encoded is Invalid, and is reported where a record holds it.
func (b *shaper) shapeOf(t types.Type) *Shape {
	t = types.Unalias(t)
	if s, ok := b.cache.At(t).(*Shape); ok {
		return s
	}
	s := &Shape{Type: t}
	b.cache.Set(t, s)
	b.shapes = append(b.shapes, s)
	if named, ok := t.(*types.Named); ok {
		s.Methods = methodsOf(t)
		b.fillNamed(s, named.Origin())
	} else {
		b.fill(s)
	}
	if s.Methods.binary() && s.Any((*Shape).invalid) {
		*s = Shape{Kind: Opaque, Type: t, Methods: s.Methods}
	}
	if s.Named() && !Nameable(t, b.pkg) {
		*s = Shape{Type: t, problem: fmt.Sprintf("%s cannot be named outside its package; use a type that can, or %s", s, leaveOut)}
	}
	return s
}

func (b *shaper) fillNamed(s *Shape, origin *types.Named) {
	if b.open[origin]++; b.open[origin] <= maxInstances {
		b.fill(s)
	}
	if b.open[origin] > maxInstances { // and it stays so, to end every other branch at once
		*s = Shape{Type: s.Type, problem: fmt.Sprintf("instances of %s nest more than %d deep; do not instantiate it with a type made from its own parameter", origin.Obj().Name(), maxInstances)}
		return
	}
	b.open[origin]--
}

func (b *shaper) fill(s *Shape) {
	switch t := s.Type.Underlying().(type) {
	case *types.Basic:
		fillBasic(s, t)
	case *types.Pointer:
		s.Kind, s.Elem = Pointer, b.shapeOf(t.Elem())
	case *types.Array:
		s.Kind, s.Len, s.Elem = Array, int(t.Len()), b.shapeOf(t.Elem())
	case *types.Slice:
		if s.Kind, s.Elem = Slice, b.shapeOf(t.Elem()); s.Elem.IsByte() {
			s.Kind, s.Elem = Bytes, nil
		}
	case *types.Map:
		s.Kind, s.Key, s.Elem = Map, b.shapeOf(t.Key()), b.shapeOf(t.Elem())
	case *types.Struct:
		b.fillStruct(s, t)
	case *types.Interface:
		s.problem = "an interface cannot be encoded, as its dynamic type is not known; use a concrete type (json.RawMessage holds any JSON), or " + leaveOut
	case *types.Chan:
		s.problem = "a channel cannot be encoded; " + leaveOut
	default:
		s.problem = "a function cannot be encoded; " + leaveOut
	}
}

var basics = map[types.BasicKind]struct {
	kind Kind
	bits int
}{
	types.Bool: {Bool, 0}, types.String: {String, 0},
	types.Int: {Int, 0}, types.Int8: {Int, 8}, types.Int16: {Int, 16}, types.Int32: {Int, 32}, types.Int64: {Int, 64},
	types.Uint: {Uint, 0}, types.Uint8: {Uint, 8}, types.Uint16: {Uint, 16}, types.Uint32: {Uint, 32}, types.Uint64: {Uint, 64},
	types.Uintptr: {Uint, 0}, types.Float32: {Float, 32}, types.Float64: {Float, 64},
	types.Complex64: {Complex, 64}, types.Complex128: {Complex, 128},
}

const doesNotCompile = "its type does not compile"

func fillBasic(s *Shape, t *types.Basic) {
	s.Kind, s.Bits = basics[t.Kind()].kind, basics[t.Kind()].bits
	switch t.Kind() {
	case types.Invalid:
		s.problem = doesNotCompile
	case types.UnsafePointer:
		s.problem = "an unsafe.Pointer cannot be encoded; " + leaveOut
	}
}

func (b *shaper) fillStruct(s *Shape, t *types.Struct) {
	if isTime(t) {
		s.Kind = Time
		return
	}
	for i := range t.NumFields() {
		v, tag := t.Field(i), reflect.StructTag(t.Tag(i))
		switch {
		case v.Name() == "_":
		case tag.Get("reducegen") == "-":
			s.Partial = true
		case !v.Exported() && v.Pkg() != b.pkg:
			s.Fields = nil
			s.problem = fmt.Sprintf("%s has the unexported field %s and no marshaler; wrap it in a type with MarshalBinary and UnmarshalBinary, or %s", s, v.Name(), leaveOut)
			return
		default:
			s.Fields = append(s.Fields, &Field{Name: v.Name(), Shape: b.shapeOf(v.Type()), Tag: tag, Embedded: v.Embedded(), Pos: v.Pos()})
		}
	}
	s.Kind = Struct
	if n, ok := s.Type.(*types.Named); ok && strings.HasPrefix(n.Obj().Name(), "Null") && s.Is("database/sql", n.Obj().Name()) {
		s.Kind, s.Elem = Null, s.Fields[0].Shape
	}
}

// isTime recognises time.Time by its underlying type, which a type defined as time.Time shares.
func isTime(t *types.Struct) bool {
	if t.NumFields() == 0 || t.Field(0).Pkg() == nil || t.Field(0).Pkg().Path() != "time" {
		return false
	}
	time := t.Field(0).Pkg().Scope().Lookup("Time")
	return time != nil && types.Identical(t, time.Type().Underlying())
}

// link marks the shapes that are nested and those that are recursive, once all are known.
func (b *shaper) link() {
	for _, s := range b.shapes {
		children := s.Children()
		for _, child := range children {
			child.Nested = true
		}
		s.Recursive = slices.ContainsFunc(children, func(child *Shape) bool {
			return child.Any(func(held *Shape) bool { return held == s })
		})
	}
}

// Nameable reports whether code in pkg can spell the name of a defined type or an alias.
func Nameable(t types.Type, pkg *types.Package) bool {
	named, ok := t.(interface{ Obj() *types.TypeName })
	if !ok || named.Obj().Pkg() == nil || named.Obj().Pkg() == pkg {
		return true
	}
	path := "/" + named.Obj().Pkg().Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return named.Obj().Exported() && (i < 0 || i > 0 && strings.HasPrefix("/"+pkg.Path()+"/", path[:i+1]))
}
