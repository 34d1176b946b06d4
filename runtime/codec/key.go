package codec

// A Key orders records of type T and puts them in groups identified by a K.
//
// An encoded key is the group fields followed by the order fields. It compares
// by bytes as those fields compare in turn, and no encoded group or key is a
// prefix of another, so bytes appended to it do not disturb the order.
type Key[K, T any] struct {
	// Name is the type and the key, such as "Click.ByUser".
	Name   string
	Record *Record[T]

	// Layout describes how the group is encoded. Two keys can be joined if theirs are equal.
	Layout string
	// Ordered reports whether the key has order fields.
	Ordered bool
	// Flat reports whether T holds only booleans, numbers, times and arrays or
	// structs of them, apart from strings among its group fields. A copy of such
	// a record neither shares nor grows.
	Flat bool

	// Group returns the group fields of v.
	Group func(v *T) K
	// AppendKey appends the key of v to dst. The group ends at key[groupEnd].
	AppendKey func(dst []byte, v *T) (key []byte, groupEnd int)
	// AppendValue appends what the key leaves out of v.
	AppendValue func(dst []byte, v *T) ([]byte, error)
	// Decode sets v from a key and its value, ignoring any bytes after the key.
	// The strings of v may share memory with both.
	Decode func(key, value string, v *T) error
}
