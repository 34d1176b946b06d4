package sqldb

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// pieceValues is how many values are handed to a worker at once.
const pieceValues = 8192

// Select returns the rows of a table as a stream, in the order of its key.
func Select[T any](table *codec.Table[T], db Database) reduce.Stream[T] {
	name := fmt.Sprintf("table %q in %s", table.Name, db.Name)
	return reduce.Stream[T](plan.From[T](&source[T]{name: name, table: table, db: dbms.Database(db)}))
}

// Query returns the rows of a query as a stream. They are read as [Scan] reads
// them, a few at a time, and the job may write to the same database meanwhile.
func Query[T any](table *codec.Table[T], db Database, query string, args ...any) reduce.Stream[T] {
	name := fmt.Sprintf("query %.60q in %s", query, db.Name)
	return reduce.Stream[T](plan.From[T](&source[T]{name: name, table: table, db: dbms.Database(db), query: &query, args: args}))
}

type source[T any] struct {
	name  string
	table *codec.Table[T]
	db    dbms.Database
	query *string // nil for the whole table
	args  []any
}

func (s *source[T]) String() string { return s.name }

func (s *source[T]) Local() bool { return !s.db.Remote }

// Splits returns one split, as only one query sees one state of the database.
func (s *source[T]) Splits(ctx context.Context, _ int64) ([]plan.Split, error) {
	session, err := s.db.Connect(ctx, dbms.Read)
	if err != nil {
		return nil, s.explain(err)
	}
	session.Close(ctx)
	return []plan.Split{{Name: s.name, Length: -1}}, nil
}

func (s *source[T]) Open(ctx context.Context, _ plan.Split) (plan.Reader[T], error) {
	session, err := s.db.Connect(ctx, dbms.Read)
	if err != nil {
		return nil, s.explain(err)
	}
	query := session.Traits().Dialect.Select(Describe(s.table))
	if s.query != nil {
		query = *s.query
	}
	r := &reader[T]{source: s, session: session, wallClocks: session.Traits().WallClocks}
	r.ctx, r.cancel = context.WithCancel(ctx)
	if err := r.start(query); err != nil {
		_ = r.Close()
		return nil, s.explain(err)
	}
	return r, nil
}

func (s *source[T]) explain(err error) error { return fmt.Errorf("%s: %w", s.name, err) }

type reader[T any] struct {
	*source[T]
	ctx        context.Context
	cancel     context.CancelFunc
	session    *dbms.Session // nil once closed
	cursor     *cursor
	wallClocks bool
	count      int
}

func (r *reader[T]) start(query string) error {
	rows, err := r.session.Snapshot(r.ctx, query, r.args)
	if err == nil {
		r.cursor, err = newCursor(r.table.Columns, rows)
	}
	return err
}

// Next does only what one goroutine must, and leaves the decoding to a worker.
func (r *reader[T]) Next() (plan.Piece[T], error) {
	width := len(r.table.Columns)
	p := &piece[T]{source: r.source, wallClocks: r.wallClocks, number: r.count, values: make([]any, 0, max(pieceValues, width))}
	for ; r.session != nil && p.size < plan.PieceSize && len(p.values)+width <= cap(p.values); r.count++ {
		if !r.cursor.rows.Next() {
			if err := r.cursor.rows.Err(); err != nil {
				return nil, r.explain(err)
			}
			_ = r.Close() // at once, as the output may be about to need the connection
			break
		}
		p.values = p.values[:len(p.values)+width]
		row := p.values[len(p.values)-width:]
		if err := r.cursor.read(row); err != nil {
			return nil, r.explain(err)
		}
		for _, value := range row {
			p.size += sizeOf(value)
		}
	}
	if len(p.values) == 0 {
		return nil, io.EOF
	}
	return p, nil
}

func sizeOf(value any) int {
	switch v := value.(type) {
	case string:
		return len(v)
	case []byte:
		return len(v)
	}
	return 8
}

// Close cancels the query, where closing its rows would read all the rest.
func (r *reader[T]) Close() error {
	r.cancel()
	if r.session != nil {
		if r.cursor != nil {
			_ = r.cursor.rows.Close()
		}
		r.session.Close(r.ctx)
		r.session = nil
	}
	return nil
}

type piece[T any] struct {
	*source[T]
	values     []any
	wallClocks bool
	size       int
	number     int // of the row that Each has reached
}

func (p *piece[T]) Size() int64 { return int64(p.size) }

func (p *piece[T]) Place() string { return fmt.Sprintf("%s: row %d", p.name, p.number) }

func (p *piece[T]) Each(yield func(*T) error, reject func(string, error) error) (n int, err error) {
	var v, zero T
	cells := make([]codec.Cell, len(p.table.Columns))
	for row := range slices.Chunk(p.values, len(cells)) {
		if p.wallClocks {
			readAsUTC(row)
		}
		p.number++
		v = zero
		if cause := decode(p.table, row, cells, &v); cause != nil {
			err = reject(fmt.Sprintf("%#v", row), cause)
		} else if err = yield(&v); err == nil {
			n++
		}
		if err != nil {
			break
		}
	}
	return n, err
}

// readAsUTC takes from each time the zone that a driver has made up.
func readAsUTC(row []any) {
	for i, value := range row {
		if t, ok := value.(time.Time); ok && t.Location() != time.UTC {
			_, offset := t.Zone()
			row[i] = t.Add(time.Duration(offset) * time.Second).UTC()
		}
	}
}
