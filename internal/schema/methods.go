package schema

import "go/types"

// Methods is a set of the standard interfaces that a pointer to a type implements.
type Methods uint

// A marshaler is in the set only along with its unmarshaler.
const (
	BinaryMarshaler Methods = 1 << iota // MarshalBinary and UnmarshalBinary
	BinaryAppender                      // AppendBinary and UnmarshalBinary
	GobEncoder                          // GobEncode and GobDecode
	TextMarshaler                       // MarshalText and UnmarshalText
	TextAppender                        // AppendText and UnmarshalText
	JSONMarshaler                       // MarshalJSON and UnmarshalJSON
	Valuer                              // Value, of driver.Valuer
	Scanner                             // Scan, of sql.Scanner

	// Each of these is one method, which may lack its counterpart.
	ReadsText
	WritesText
	ReadsJSON
	WritesJSON
)

// Has reports whether m holds all of want.
func (m Methods) Has(want Methods) bool { return m&want == want }

// binary reports whether a value can be written and read back through m.
func (m Methods) binary() bool {
	return m&(BinaryMarshaler|BinaryAppender|GobEncoder|TextMarshaler|TextAppender) != 0 || m.Has(Valuer|Scanner)
}

func methodsOf(t types.Type) Methods {
	const marshal, appendTo, unmarshal = "() []byte,error", "([]byte) []byte,error", "([]byte) error"
	var m Methods
	add := func(flag Methods, present bool) {
		if present {
			m |= flag
		}
	}
	has := func(name, signature string) bool { return signatureOf(ownMethod(t, name)) == signature }
	add(ReadsText, has("UnmarshalText", unmarshal))
	add(WritesText, has("MarshalText", marshal))
	add(ReadsJSON, has("UnmarshalJSON", unmarshal))
	add(WritesJSON, has("MarshalJSON", marshal))
	add(BinaryMarshaler, has("UnmarshalBinary", unmarshal) && has("MarshalBinary", marshal))
	add(BinaryAppender, has("UnmarshalBinary", unmarshal) && has("AppendBinary", appendTo))
	add(GobEncoder, has("GobDecode", unmarshal) && has("GobEncode", marshal))
	add(TextMarshaler, m.Has(ReadsText|WritesText))
	add(TextAppender, has("UnmarshalText", unmarshal) && has("AppendText", appendTo))
	add(JSONMarshaler, m.Has(ReadsJSON|WritesJSON))
	add(Valuer, has("Value", "() database/sql/driver.Value,error"))
	add(Scanner, has("Scan", "(any) error"))
	return m
}

// ownMethod finds a method that speaks for all of t. One that is promoted from
// an embedded field would lose the other fields, or meet a nil pointer.
func ownMethod(t types.Type, name string) *types.Func {
	obj, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
	method, _ := obj.(*types.Func)
	if method == nil || types.IsInterface(t) {
		return nil
	}
	for range len(index) - 1 {
		outer, ok := t.Underlying().(*types.Struct)
		if !ok || outer.NumFields() != 1 {
			return nil
		}
		t = outer.Field(0).Type()
		if _, isPointer := t.Underlying().(*types.Pointer); isPointer || types.IsInterface(t) {
			return nil
		}
	}
	return method
}

// signatureOf writes a method's type without the names of its parameters.
func signatureOf(method *types.Func) string {
	if method == nil || method.Signature().Variadic() {
		return ""
	}
	return "(" + typeList(method.Signature().Params()) + ") " + typeList(method.Signature().Results())
}

func typeList(vars *types.Tuple) string {
	list := ""
	for v := range vars.Variables() {
		if list != "" {
			list += ","
		}
		switch t := types.Unalias(v.Type()); {
		case types.Identical(t, types.NewSlice(types.Typ[types.Byte])):
			list += "[]byte"
		case types.Identical(t, types.Universe.Lookup("any").Type()):
			list += "any"
		default:
			list += t.String()
		}
	}
	return list
}
