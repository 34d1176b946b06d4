package row_test

import (
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

var oneField = []row.Field{{Name: "x"}}

// parse reads one cell, as it would stand in a file.
func parse[V any](d row.Dialect, cell string, get func(*row.Reader, int) V) (V, error) {
	r := row.NewReader(oneField, d)
	r.Cells[0], r.Escaped = (cell + "1.5,25")[:len(cell)], true // the fast parsers load bytes past its end
	v := get(r, 0)
	return v, r.Finish()
}

// format writes a row of one cell.
func format[V any](syntax row.Syntax, v V, put func(*row.Writer, V)) (string, error) {
	w := row.NewWriter(oneField, syntax, ",")
	w.Begin()
	put(w, v)
	err := w.Finish()
	return strings.TrimSuffix(string(w.Buf), "\n"), err
}

var (
	plain       = row.Dialect{}
	continental = row.Dialect{Continental: func() bool { return true }}
	point       = row.Dialect{Decimal: '.'}
	comma       = row.Dialect{Decimal: ','}
)
