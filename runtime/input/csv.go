package input

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/row"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// CSV yields a record for each row of delimited text, however it was saved.
//
// The header is the first row that names every field, in any order, case and
// spacing, between commas, semicolons, tabs or bars. Rows above it, blank rows
// and other columns are passed over. The parts that output.Text writes are known
// by their names, and need no header. A value that could be read in two ways is
// an error which names the [Option] or the tag that would settle it.
func CSV[T any](rec *codec.Record[T], pattern string, opts ...Option) reduce.Stream[T] {
	s := settingsOf(opts)
	s.err = cmp.Or(s.err, rec.Text.Check(rec.Name))
	return stream(pattern, s, func(b *blocks) (syntax[T], error) {
		head, err := b.head()
		if err != nil {
			return syntax[T]{}, err
		}
		t := &table[T]{form: rec.Text, dialect: s.dialect}
		if at, err := t.lay(head, s.noHeader || textPart.MatchString(filepath.Base(b.file.name)), s.separator); err != nil {
			b.skip(at)
			return syntax[T]{}, fmt.Errorf("%s:%d: %w", b.file.name, b.line, err)
		}
		b.skip(t.Start)
		return syntax[T]{t.Cut, func(b block) plan.Piece[T] { return &csvPiece[T]{b, t} }}, nil
	})
}

var textPart = regexp.MustCompile(`^part-[mr]-\d{5,}(\.gz|\.zst|\.bz2)?$`)

// A table is what the start of a file says about its records.
type table[T any] struct {
	csv.Layout
	form    *codec.Form[T]
	dialect row.Dialect
}

// lay finds the layout, or says where in head the trouble is.
func (t *table[T]) lay(head string, noHeader bool, separator byte) (at int, err error) {
	if noHeader {
		t.Layout, err = csv.Positional(head, t.form.Fields, separator)
	} else {
		t.Layout, at, err = csv.FindHeader(head, t.form.Fields, separator)
	}
	if err != nil {
		return at, err
	}
	t.dialect.QuotesAll = t.QuotesAll
	if t.dialect.Decimal == 0 {
		t.dialect.Continental = sync.OnceValue(func() bool { return t.Continental(head, t.form.Fields) })
	}
	return t.checkTitles(head[:at])
}

// checkTitles refuses to pass over a row that is as good a record as any.
func (t *table[T]) checkTitles(titles string) (at int, err error) {
	if titles == "" || t.Width == 1 {
		return 0, nil
	}
	r := row.NewReader(t.form.Fields, t.dialect)
	for s := csv.NewScanner(titles, &t.Layout); s.More(); {
		if s.Scan(r.Cells) != nil || slices.Contains(r.Cells, "") {
			continue
		}
		if t.form.Parse(r, new(T)); r.Finish() == nil {
			return s.Start, fmt.Errorf("%s reads as a record, but lies above the header; move the header up, or remove the row", row.Show(s.Record()))
		}
	}
	return 0, nil
}

type csvPiece[T any] struct {
	block
	*table[T]
}

func (p *csvPiece[T]) Each(yield func(*T) error, reject func(string, error) error) (n int, err error) {
	r, parse := row.NewReader(p.form.Fields, p.dialect), p.form.Parse
	r.Valid = utf8.ValidString(p.text)
	var v, zero T
	for s := csv.NewScanner(p.text, &p.Layout); err == nil && s.More(); {
		bad := s.Scan(r.Cells)
		if p.at = s.Start; bad == nil {
			v, r.Bare, r.Escaped = zero, r.Valid && !s.Quoted, s.Escaped
			parse(r, &v)
			bad = r.Finish()
		}
		switch {
		case bad == nil:
			n++
			err = yield(&v)
		case errors.Is(bad, csv.ErrRunaway):
			err = bad // to skip it would be to skip good records with it
		case !errors.Is(bad, csv.ErrBlank):
			err = reject(s.Record(), bad)
		}
	}
	return n, err
}
