package templates

import (
	"fmt"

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

func isByteArray(s *schema.Shape) bool { return s.Kind == schema.Array && s.Elem.IsByte() }

// elemSize is MinSize for an element of a slice or an entry of a map.
func elemSize(s *schema.Shape) int {
	if s.Kind == schema.Map {
		return s.Key.MinSize() + s.Elem.MinSize()
	}
	return s.Elem.MinSize()
}
