package codec

import (
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

// A Form is how a record is spelt as a row of text, or as a JSON object.
type Form[T any] struct {
	// Fields are the row's cells, in order.
	Fields []Field
	// Parse sets the fields of v, which must be zero, from a row.
	Parse func(r *RowReader, v *T)
	// Format writes the fields of v in order.
	Format func(w *RowWriter, v *T)
	// Problem says why T has no such form, and what to do about it. The rest is then unset.
	Problem string
}

// Check returns an error if the records called name have no such form.
func (f *Form[T]) Check(name string) error {
	switch {
	case f.Problem != "":
		return errors.New(f.Problem)
	case len(f.Fields) == 0:
		return fmt.Errorf("%s has no field to read or write as text", name)
	}
	return nil
}

type (
	// A Field is one cell of a row.
	Field = row.Field
	// A RowReader has a method for each kind of value, which parses the cell with a given index.
	RowReader = row.Reader
	// A RowWriter has a method for each kind of value, which writes the next cell.
	RowWriter = row.Writer
)

// The compiler inlines a method into generated code, which does not import
// package row, only if this package has inlined it too.
var _ = func(r *RowReader) {
	_, _, _, _, _ = r.String(0), r.Int(0), r.Int64(0), r.Int32(0), r.Uint64(0)
}
