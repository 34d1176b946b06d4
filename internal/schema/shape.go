package schema

import (
	"go/token"
	"go/types"
	"reflect"
	"slices"
)

// A Kind says how the values of a type are built.
type Kind int

// The kinds of shape. A named type has the kind of its underlying type.
const (
	Invalid Kind = iota // never in a checked model
	Bool
	Int
	Uint
	Float
	Complex
	String
	Bytes   // []byte
	Time    // time.Time
	Pointer // to Elem
	Null    // sql.Null[T] or one of the sql.NullString family: Fields are the value, whose shape is Elem, and Valid
	Struct  // of Fields
	Array   // of Len of Elem
	Slice   // of Elem
	Map     // from Key to Elem
	Opaque  // known only through its Methods
)

// A Shape is a node in the graph that describes a type to every emitter. Each
// type has one, so a recursive type is a cycle.
type Shape struct {
	Kind    Kind
	Type    types.Type // never an alias
	Methods Methods

	Bits      int // of a number, or 0 for int, uint and uintptr
	Len       int
	Key, Elem *Shape
	Fields    []*Field

	Partial   bool // the struct has fields that are left out
	Nested    bool // another shape holds this one
	Recursive bool // it holds itself

	problem string // why it is Invalid, and the remedy
}

// A Field is a field of a struct.
type Field struct {
	Name     string
	Shape    *Shape
	Tag      reflect.StructTag
	Embedded bool
	Pos      token.Pos
}

// Optional reports whether a value of s is either absent or an Elem.
func (s *Shape) Optional() bool { return s.Kind == Pointer || s.Kind == Null }

func (s *Shape) invalid() bool { return s.problem != "" }

// Named reports whether s is a defined type, such as time.Time or Cents, and not string or []int.
func (s *Shape) Named() bool {
	_, ok := s.Type.(*types.Named)
	return ok
}

// Is reports whether s is the named type, as in Is("time", "Duration").
func (s *Shape) Is(pkgPath, name string) bool { return isNamed(s.Type, pkgPath, name) }

func isNamed(t types.Type, pkgPath, name string) bool {
	n, ok := t.(*types.Named)
	return ok && n.Obj().Name() == name && n.Obj().Pkg() != nil && n.Obj().Pkg().Path() == pkgPath
}

// IsByte reports whether s is the type byte itself.
func (s *Shape) IsByte() bool { return types.Identical(s.Type, types.Typ[types.Byte]) }

// MinSize returns a number of bytes that no encoded value of s is shorter than,
// and 0 only if it takes none.
func (s *Shape) MinSize() int {
	switch s.Kind {
	case Array:
		return s.Len * s.Elem.MinSize()
	case Struct, Null:
		size := 0
		for _, f := range s.Fields {
			size += f.Shape.MinSize()
		}
		return size
	case Float:
		return s.Bits / 8
	}
	return 1
}

// Children returns the shapes that s holds directly.
func (s *Shape) Children() []*Shape {
	var children []*Shape
	for _, f := range s.Fields {
		children = append(children, f.Shape)
	}
	if s.Key != nil {
		children = append(children, s.Key)
	}
	if s.Elem != nil && s.Kind != Null {
		children = append(children, s.Elem)
	}
	return children
}

// Any reports whether match is true of s, or of a shape that it holds at any depth.
func (s *Shape) Any(match func(*Shape) bool) bool {
	seen := map[*Shape]bool{}
	var visit func(*Shape) bool
	visit = func(s *Shape) bool {
		if seen[s] {
			return false
		}
		seen[s] = true
		return match(s) || slices.ContainsFunc(s.Children(), visit)
	}
	return visit(s)
}

// String returns the type as it is written in another package.
func (s *Shape) String() string { return types.TypeString(s.Type, (*types.Package).Name) }
