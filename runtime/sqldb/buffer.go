package sqldb

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// A batch holds rows that are ready to be sent: encoded for a bulk load, or as the values of an INSERT.
type batch struct {
	rows, size int
	encoded    []byte
	values     []any
	sizes      []int // of each row in values
}

var batches = sync.Pool{New: func() any { return new(batch) }}

func (b *batch) recycle() {
	clear(b.values)
	*b = batch{encoded: b.encoded[:0], values: b.values[:0], sizes: b.sizes[:0]}
	batches.Put(b)
}

// A buffer binds and checks records on the goroutine that made them.
type buffer[T any] struct {
	load   *load
	feeder *feeder
	bind   func(row []codec.Cell, v *T)
	row    []codec.Cell
	batch  *batch
}

func newBuffer[T any](l *load, f *feeder, bind func([]codec.Cell, *T)) *buffer[T] {
	return &buffer[T]{load: l, feeder: f, bind: bind, row: make([]codec.Cell, len(l.fields)), batch: batches.Get().(*batch)}
}

func (b *buffer[T]) Add(v *T) (int, error) {
	b.bind(b.row, v)
	if err := b.load.add(b.batch, b.row); err != nil {
		return 0, b.feeder.fail(fmt.Errorf("%s: %w", b.load.describe(b.row), err))
	}
	return b.batch.size, nil
}

func (b *buffer[T]) Seal() error { return nil }

func (b *buffer[T]) Flush() (int, error) {
	full, size := b.batch, b.batch.size
	if full.rows == 0 {
		return 0, nil
	}
	b.batch = batches.Get().(*batch)
	return size, b.feeder.push(full)
}

// add fits a row to its columns and appends it to b.
func (l *load) add(b *batch, row []codec.Cell) (err error) {
	for _, i := range l.filled {
		if err := l.fit(&row[i], i); err != nil {
			return err
		}
	}
	if l.scope >= 0 && !same(&row[l.scope], &l.scopeValue) {
		return fmt.Errorf("column %q: %s is outside the replace, which is of %s; leave the row out",
			l.scopeName, l.show(&row[l.scope], l.scope), l.show(&l.scopeValue, l.scope))
	}
	size := 0
	if l.bulk != nil {
		encoded := b.encoded
		for n, i := range l.filled {
			if encoded, err = l.bulk.Append(encoded, n, &row[i]); err != nil {
				return fmt.Errorf("column %q: %s %w", l.fields[i].Name, &row[i], err)
			}
		}
		size, b.encoded = len(encoded)-len(b.encoded), encoded
	} else {
		for _, i := range l.filled {
			b.values = append(b.values, l.value(&row[i], i))
			size += weight(&row[i])
		}
		b.sizes = append(b.sizes, size)
	}
	if size > l.RowBytes {
		return fmt.Errorf("it has %d bytes and the database takes %d at once; shorten it, or on MySQL raise max_allowed_packet", size, l.RowBytes)
	}
	b.rows++
	b.size += size
	return nil
}

func (l *load) fit(cell *codec.Cell, i int) error {
	if cell.Err != nil {
		return fmt.Errorf("column %q: %w", l.fields[i].Name, cell.Err)
	}
	if err := l.Columns[i].Fit(cell, l.table.Columns[i].Kind); err != nil {
		return fmt.Errorf("column %q (%s): %s %w", l.fields[i].Name, l.Columns[i].Type, cell, err)
	}
	return nil
}

// value returns what is bound for a fitted cell. A time goes as text, which no driver moves to another zone.
func (l *load) value(cell *codec.Cell, i int) any {
	switch {
	case cell.Form != codec.TimeCell:
		return cell.Value()
	case l.Columns[i].Class == dbms.Date:
		return cell.Time.Format(time.DateOnly)
	}
	return l.Times.Format(cell.Time)
}

// weight is no less than the bytes that a cell takes in a statement.
func weight(cell *codec.Cell) int {
	const fixed = 32
	switch cell.Form {
	case codec.TextCell:
		return fixed + len(cell.Text)
	case codec.BytesCell:
		return fixed + len(cell.Bytes)
	default:
		return fixed
	}
}

func same(a, b *codec.Cell) bool {
	if a.Form == codec.TimeCell && b.Form == codec.TimeCell {
		return a.Time.Equal(b.Time)
	}
	return a.Form == b.Form && a.AsText() == b.AsText()
}

func (l *load) show(cell *codec.Cell, i int) string {
	if cell.Form == codec.TimeCell && l.table.Columns[i].Kind == sqlgen.Date {
		return cell.Time.Format(time.DateOnly)
	}
	return cell.String()
}

// describe names a row by its key, or if it has none of its own, by its first columns.
func (l *load) describe(row []codec.Cell) string {
	shown := l.key
	if len(shown) == 0 || l.fields[shown[0]].Auto {
		shown = l.filled[:min(3, len(l.filled))]
	}
	parts := make([]string, len(shown))
	for n, i := range shown {
		parts[n] = l.fields[i].Name + "=" + l.show(&row[i], i)
	}
	return "row (" + strings.Join(parts, ", ") + ")"
}
