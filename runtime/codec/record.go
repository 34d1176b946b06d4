package codec

// A Record holds what is generated for every annotated type.
type Record[T any] struct {
	// Name is the name of T, for messages.
	Name string

	// Append appends the binary form of v to dst.
	Append func(dst []byte, v *T) ([]byte, error)
	// Decode sets v from all of src. The strings of v may share memory with src.
	Decode func(src string, v *T) error

	// Text is T as a row of CSV or the like, and JSON is T as an object.
	Text, JSON *Form[T]
}

// Marshal returns the binary form of v.
func (r *Record[T]) Marshal(v T) ([]byte, error) { return r.Append(nil, &v) }

// Unmarshal is the inverse of Marshal. The record shares no memory with data.
func (r *Record[T]) Unmarshal(data []byte) (v T, err error) {
	err = r.Decode(string(data), &v)
	return v, err
}
