package sqldb

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"sync"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Insert returns an output that loads a table.
func Insert[T any](table *codec.Table[T], db Database, opts ...Option) reduce.Output[T] {
	o := &output[T]{
		target: target{db: dbms.Database(db), table: Describe(table), fields: table.Columns},
		bind:   table.Bind,
	}
	for _, opt := range opts {
		opt(&o.settings)
	}
	return o
}

// Load loads rows into a table as a job would, but with no job. To load a
// slice, pass [slices.Values] of it.
func Load[T any](ctx context.Context, table *codec.Table[T], db Database, rows iter.Seq[T], opts ...Option) error {
	out := Insert(table, db, opts...)
	terms, err := out.Check(ctx, false)
	if err != nil {
		return err
	}
	defer func() { _ = out.Abort(ctx, terms.Token) }() // after a commit it finds nothing
	receipt, err := writeAll(ctx, out, terms.Token, rows)
	if err != nil {
		return err
	}
	return out.Commit(ctx, terms.Token, [][]byte{receipt})
}

func writeAll[T any](ctx context.Context, out reduce.Output[T], token []byte, rows iter.Seq[T]) (receipt []byte, err error) {
	w, err := out.Open(ctx, token, 0, 0)
	if err != nil {
		return nil, err
	}
	defer func() { receipt, err = w.Close() }() // also if rows panics; it repeats the error of Write
	for row := range rows {
		if w.Write(row) != nil {
			break
		}
	}
	return nil, nil
}

type output[T any] struct {
	target
	bind func(row []codec.Cell, v *T)

	// By run: the lease on its staging tables, or the transaction that waits for its commit.
	leases       registry[*dbms.Session]
	transactions registry[*transaction]
}

func (o *output[T]) Check(ctx context.Context, cluster bool) (reduce.Terms, error) {
	if err := plan.RefuseReplay(); err != nil {
		return reduce.Terms{}, o.explain(err)
	}
	s, err := o.db.Connect(ctx, dbms.Check)
	if err != nil {
		return reduce.Terms{}, o.explain(err)
	}
	staged := cluster && o.db.Remote
	l, err := o.check(ctx, s, staged)
	if err == nil && staged {
		err = lease(ctx, s, l.RunID)
	}
	if err == nil && staged {
		o.leases.put(l.RunID, s)
	} else {
		s.Close(ctx)
	}
	if err != nil {
		return reduce.Terms{}, o.explain(err)
	}
	token, err := json.Marshal(l.survey)
	return reduce.Terms{Token: token, Parallel: staged, Remote: staged}, err
}

func (o *output[T]) Open(ctx context.Context, token []byte, part, _ int) (reduce.Writer[T], error) {
	l, err := o.resume(token)
	if err != nil {
		return nil, o.explain(err)
	}
	var a attempt = &direct{load: l, keep: &o.transactions}
	if l.Staged {
		a = l.newStage(part)
	} else if earlier, ok := o.transactions.take(l.RunID); ok {
		earlier.close(ctx) // it has the table's lock
	}
	f := newFeeder(ctx, a, o.explain)
	return plan.NewBufferedWriter(func() plan.Buffer[T] { return newBuffer(l, f, o.bind) }, f.finish), nil
}

func (o *output[T]) Commit(ctx context.Context, token []byte, receipts [][]byte) error {
	l, err := o.resume(token)
	if err != nil {
		return o.explain(err)
	}
	tx, err := o.assemble(ctx, l, receipts)
	if err == nil {
		err = tx.commit(ctx)
	}
	if err == nil {
		_ = o.discard(ctx, l) // the result is safe, and a later run clears what is left
	}
	return o.explain(err)
}

// assemble returns a transaction that holds the rows of the winning attempts.
func (o *output[T]) assemble(ctx context.Context, l *load, receipts [][]byte) (*transaction, error) {
	if !l.Staged && (len(receipts) != 1 || len(receipts[0]) > 0) {
		tx, ok := o.transactions.take(l.RunID)
		if ok && len(receipts) == 1 && tx.id == string(receipts[0]) {
			return tx, nil
		}
		if ok {
			tx.close(ctx)
		}
		return nil, errors.New("the receipt is not that of the last attempt at the only part")
	}
	tx, err := l.begin(ctx)
	if err != nil || !l.Staged {
		return tx, err
	}
	if err := tx.move(ctx, receipts); err != nil {
		tx.close(ctx)
		return nil, err
	}
	return tx, nil
}

func (o *output[T]) Abort(ctx context.Context, token []byte) error {
	l, err := o.resume(token)
	if err == nil {
		err = o.discard(ctx, l)
	}
	return o.explain(err)
}

func (o *output[T]) discard(ctx context.Context, l *load) error {
	if tx, ok := o.transactions.take(l.RunID); ok {
		tx.close(ctx)
	}
	if s, ok := o.leases.take(l.RunID); ok {
		s.Close(ctx)
	}
	if l.Staged {
		return l.clear(ctx, l.RunID)
	}
	return nil
}

// A direct attempt writes in the transaction that will be committed. Its
// receipt is that transaction's id, or empty if no row came.
type direct struct {
	*load
	keep *registry[*transaction]
	tx   *transaction
}

func (a *direct) start(ctx context.Context) (_ *inserter, err error) {
	if a.tx, err = a.begin(ctx); err != nil {
		return nil, err
	}
	to := a.inserter(a.tx.Session, a.tx.into)
	to.created, to.hidden = a.tx.created, a.tx.hidden()
	return to, nil
}

func (a *direct) finish(ctx context.Context, rows int64, err error) ([]byte, error) {
	if a.tx == nil {
		return nil, err
	}
	if err != nil {
		a.tx.close(ctx)
		return nil, err
	}
	a.tx.inserted = rows
	a.keep.put(a.RunID, a.tx)
	return []byte(a.tx.id), nil
}

// A registry holds what a run keeps open between two calls.
type registry[V any] struct{ byRun sync.Map }

func (r *registry[V]) put(run string, v V) { r.byRun.Store(run, v) }

func (r *registry[V]) take(run string) (V, bool) {
	found, _ := r.byRun.LoadAndDelete(run)
	v, ok := found.(V)
	return v, ok
}
