package sqldb

import (
	"database/sql"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/codec"
)

// Scan yields the rows of a query as records, and closes rows. Columns are
// matched by name. The query must have all of the table's, and may have more.
// An error is the last thing yielded.
func Scan[T any](table *codec.Table[T], rows *sql.Rows) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		defer rows.Close()
		var zero T
		c, err := newCursor(table.Columns, rows)
		row, cells := make([]any, len(table.Columns)), make([]codec.Cell, len(table.Columns))
		for n := 1; err == nil && rows.Next(); n++ {
			var v T
			if err = c.read(row); err == nil {
				err = decode(table, row, cells, &v)
			}
			if err != nil {
				err = fmt.Errorf("row %d: %w", n, err)
			} else if !yield(v, nil) {
				return
			}
		}
		if err == nil {
			err = rows.Err()
		}
		if err != nil {
			yield(zero, err)
		}
	}
}

// A cursor reads the rows of a query in the order of a table's columns.
type cursor struct {
	rows    *sql.Rows
	places  []int // of each of the table's columns in the query
	targets []any
}

func newCursor(columns []codec.Column, rows *sql.Rows) (*cursor, error) {
	names, err := rows.Columns()
	if err != nil {
		return nil, err
	}
	c := &cursor{rows: rows, targets: slices.Repeat([]any{new(any)}, len(names))}
	var faults []error
	for _, column := range columns {
		matches := func(name string) bool { return name == column.Name }
		if !slices.ContainsFunc(names, matches) {
			matches = func(name string) bool { return strings.EqualFold(name, column.Name) }
		}
		place := slices.IndexFunc(names, matches)
		if place < 0 || slices.ContainsFunc(names[place+1:], matches) {
			faults = append(faults, fmt.Errorf("field %s needs just one column %q, and the query has %q; name it with AS", column.Field, column.Name, names))
		}
		c.places = append(c.places, place)
	}
	return c, together(faults)
}

func (c *cursor) read(row []any) error {
	for i, place := range c.places {
		c.targets[place] = &row[i]
	}
	return c.rows.Scan(c.targets...)
}

// decode sets v from a driver's values, by way of cells.
func decode[T any](table *codec.Table[T], row []any, cells []codec.Cell, v *T) error {
	for i, value := range row {
		cells[i].Err = cells[i].Scan(value)
	}
	if err := firstFault(table.Columns, cells); err != nil {
		return err
	}
	table.Scan(cells, v)
	return firstFault(table.Columns, cells)
}

func firstFault(columns []codec.Column, cells []codec.Cell) error {
	for i := range cells {
		if cells[i].Err != nil {
			return fmt.Errorf("column %q: %w", columns[i].Name, cells[i].Err)
		}
	}
	return nil
}
