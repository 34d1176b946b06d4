package sqldb

import (
	"context"
	"database/sql"
	"fmt"
	"iter"
	"slices"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

const (
	// statementBytes keeps a statement of long rows small.
	statementBytes = 1 << 20
	// hiddenBatches is how many batches go into a hidden table between two commits.
	hiddenBatches = 32
)

// An inserter sends batches to one table, by the bulk path or in multi-row statements.
type inserter struct {
	*load
	session *dbms.Session
	into    sqlgen.Table
	created bool // by the open transaction
	// hidden is set if nobody sees the table yet. It is then committed as it
	// goes, so that after a failure it can be dropped with no long rollback.
	hidden  bool
	batches int

	prepared *sql.Stmt
	binds    int // how many values it takes

	most   int   // the rows of a full statement
	values []any // of the rows that are not sent yet
	size   int
	places map[string]int // in an upsert, where each key's row is in values
}

func (l *load) inserter(s *dbms.Session, into sqlgen.Table) *inserter {
	most := max(1, s.Traits().StatementValues/len(l.filled))
	return &inserter{load: l, session: s, into: into, most: most, places: map[string]int{}}
}

func (in *inserter) send(ctx context.Context, batches iter.Seq[*batch]) error {
	if in.bulk != nil {
		return in.sendBulk(ctx, batches)
	}
	for b := range batches {
		if err := in.sendValues(ctx, b); err != nil {
			return err
		}
	}
	return nil
}

func (in *inserter) sendBulk(ctx context.Context, batches iter.Seq[*batch]) error {
	given := 0
	stored, err := in.bulk.Send(ctx, in.session.Conn, in.into, in.created, func(yield func([]byte) bool) {
		for b := range batches {
			if given += b.rows; !yield(b.encoded) {
				return
			}
		}
	})
	if err != nil {
		return err
	}
	return in.count(given, stored)
}

func (in *inserter) sendValues(ctx context.Context, b *batch) error {
	width := len(in.filled)
	for i, size := range b.sizes {
		if len(in.values) == in.most*width || in.size+size > min(statementBytes, in.RowBytes) {
			if err := in.flush(ctx); err != nil {
				return err
			}
		}
		in.hold(b.values[i*width:][:width])
		in.size += size
	}
	if in.batches++; in.hidden && in.batches%hiddenBatches == 0 {
		return in.session.Run(ctx, "COMMIT AND CHAIN")
	}
	return nil
}

// hold adds a row to the next statement. In an upsert it takes the place of one
// with its key, as PostgreSQL lets no statement meet a key twice.
func (in *inserter) hold(row []any) {
	if in.mode == upserting {
		var key []byte
		for _, i := range in.key {
			key = fmt.Appendf(key, "%#v,", row[slices.Index(in.filled, i)])
		}
		if place, ok := in.places[string(key)]; ok {
			copy(in.values[place:], row)
			return
		}
		in.places[string(key)] = len(in.values)
	}
	in.values = append(in.values, row...)
}

func (in *inserter) flush(ctx context.Context) error {
	rows := len(in.values) / len(in.filled)
	if rows == 0 {
		return nil
	}
	stored, err := affected(in.exec(ctx, in.values))
	if err != nil {
		return in.blame(ctx, err, rows)
	}
	in.values, in.size = in.values[:0], 0
	clear(in.places)
	return in.count(rows, stored)
}

// count fails unless a statement stored every row that it was given.
func (in *inserter) count(given int, stored int64) error {
	if stored == int64(given) || in.mode == upserting && !in.session.Traits().CountsUpserts {
		return nil
	}
	return fmt.Errorf("the database stored %d of %d rows; look at the table's triggers and rules", stored, given)
}

// exec always prepares, as a statement in a driver's cache keeps the types that the columns once had.
func (in *inserter) exec(ctx context.Context, values []any) (_ sql.Result, err error) {
	if in.prepared == nil || in.binds != len(values) {
		in.close()
		statement := in.session.Traits().Dialect.Insert
		if in.mode == upserting {
			statement = in.session.Traits().Dialect.Upsert
		}
		in.binds = len(values)
		if in.prepared, err = in.session.PrepareContext(ctx, statement(in.into, len(values)/len(in.filled))); err != nil {
			return nil, err
		}
	}
	return in.prepared.ExecContext(ctx, values...)
}

// blame adds to the error of a statement the row that caused it, if that can be learned.
func (in *inserter) blame(ctx context.Context, err error, rows int) error {
	values := func(row int) []any { return in.values[row*len(in.filled):][:len(in.filled)] }
	culprit := in.session.Blame(ctx, err, rows, func(row int) error {
		_, err := in.exec(ctx, values(row))
		return err
	})
	if culprit < 0 {
		return err
	}
	row := make([]codec.Cell, len(in.fields))
	for n, i := range in.filled {
		row[i].Err = row[i].Scan(values(culprit)[n])
	}
	return fmt.Errorf("%s: %w", in.describe(row), err)
}

func (in *inserter) close() {
	if in.prepared != nil {
		_ = in.prepared.Close() // if the connection is broken, the commit says so
	}
}

func affected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
