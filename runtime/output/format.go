package output

import (
	"io"
	"slices"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/row"
)

// A format is how records become the bytes of a file.
type format[T any] struct {
	form        *codec.Form[T]
	syntax      row.Syntax
	separator   string
	hasHeader   bool
	ext         string
	compression compression
}

func (f *format[T]) extension() string { return f.ext + f.compression.ext }

func (f *format[T]) newRows() *row.Writer { return row.NewWriter(f.form.Fields, f.syntax, f.separator) }

func (f *format[T]) add(rows *row.Writer, v *T) error {
	rows.Begin()
	f.form.Format(rows, v)
	return rows.Finish()
}

// preamble returns the text that comes before the first record of a file.
func (f *format[T]) preamble() []byte {
	rows := f.newRows()
	if f.syntax == row.Spreadsheet {
		rows.Buf = []byte("\ufeff")
	}
	if f.hasHeader {
		rows.Begin()
		for _, field := range f.form.Fields {
			rows.String(field.Name)
		}
		_ = rows.Finish() // Go source is UTF-8
	}
	return rows.Buf
}

// newWriter returns a writer of one file, whose Close ends by calling finish.
func (f *format[T]) newWriter(to io.Writer, finish func(records int64) ([]byte, error)) *plan.BufferedWriter[T] {
	file := &file[T]{format: f, to: to}
	newBuffer := func() plan.Buffer[T] { return &buffer[T]{file: file, rows: f.newRows()} }
	return plan.NewBufferedWriter(newBuffer, func() ([]byte, error) {
		_, err := file.write(nil)
		receipt, finishErr := finish(file.records)
		if finishErr != nil {
			return nil, finishErr
		}
		return receipt, err
	})
}

// A file is one that is being written.
type file[T any] struct {
	*format[T]
	to      io.Writer
	begun   bool
	records int64
}

// write adds bytes in their stored form, after the preamble if they are the first.
func (f *file[T]) write(stored []byte) (int, error) {
	if !f.begun {
		// Even an empty file must be one that its decompressor accepts.
		if text := f.preamble(); len(text) > 0 || len(stored) == 0 {
			stored = slices.Concat(f.compression.store(nil, text), stored)
		}
		f.begun = true
	}
	if len(stored) == 0 {
		return 0, nil
	}
	return f.to.Write(stored)
}

// A buffer formats and compresses some records of a file, on the core that made them.
type buffer[T any] struct {
	file    *file[T]
	rows    *row.Writer
	stored  []byte
	records int64
}

func (b *buffer[T]) Add(v *T) (int, error) {
	err := b.file.add(b.rows, v)
	b.records++
	return len(b.rows.Buf), err
}

func (b *buffer[T]) Seal() error {
	if len(b.rows.Buf) > 0 {
		b.stored = b.file.compression.store(b.stored[:0], b.rows.Buf)
	}
	return nil
}

func (b *buffer[T]) Flush() (int, error) {
	n, err := b.file.write(b.stored)
	if err != nil {
		b.rows.Buf, b.stored = nil, nil // a write that was given up on may still hold them
	}
	b.file.records += b.records
	b.rows.Buf, b.stored, b.records = b.rows.Buf[:0], b.stored[:0], 0
	return n, err
}
