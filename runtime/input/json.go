package input

import (
	"cmp"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/row"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// JSONLines yields a record for the JSON object on each line. A field has the
// name in its json tag, or else its own in snake case. Unless it is optional, a
// slice or a map, it must be there and not null. Other members are passed over.
func JSONLines[T any](rec *codec.Record[T], pattern string, opts ...Option) reduce.Stream[T] {
	s := settingsOf(opts)
	s.err = cmp.Or(s.err, rec.JSON.Check(rec.Name))
	dialect := row.Dialect{JSON: true, Decimal: '.', Zone: s.dialect.Zone}
	return stream(pattern, s, func(*blocks) (syntax[T], error) {
		return syntax[T]{csv.LastLineEnd, func(b block) plan.Piece[T] { return &jsonPiece[T]{b, rec.JSON, dialect} }}, nil
	})
}

type jsonPiece[T any] struct {
	block
	form    *codec.Form[T]
	dialect row.Dialect
}

func (p *jsonPiece[T]) Each(yield func(*T) error, reject func(string, error) error) (n int, err error) {
	r := row.NewReader(p.form.Fields, p.dialect)
	r.Valid = utf8.ValidString(p.text)
	var v, zero T
	for lines := p.lines(); err == nil && lines.more(); {
		line := lines.next()
		if row.Blank(line, ' ') {
			continue
		}
		bad := r.Scan(line)
		if bad == nil {
			v = zero
			p.form.Parse(r, &v)
			bad = r.Finish()
		}
		if bad != nil {
			err = reject(line, bad)
			continue
		}
		n++
		err = yield(&v)
	}
	return n, err
}
