package codec

// A Record holds what is generated for every annotated type.
type Record[T any] struct {
	// Name is the name of T, for messages.
	Name string

	// Append appends the binary form of v to dst.
	Append func(dst []byte, v *T) ([]byte, error)
	// Decode sets v from all of src. The strings of v may share memory with src.
	Decode func(src string, v *T) error
}
