package sqldb

import (
	"context"
	"errors"

	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// A transaction holds the table's lock, and everything that the load has changed so far.
type transaction struct {
	*load
	*dbms.Session
	id string

	// into is where the rows go. It is a staging table if the target is missing
	// and to create it would show it at once.
	into    sqlgen.Table
	created bool
	addKey  string

	deleted, inserted int64
}

// begin starts the transaction and readies the table for its rows.
func (l *load) begin(ctx context.Context) (*transaction, error) {
	s, err := l.db.Connect(ctx, dbms.Write)
	if err != nil {
		return nil, err
	}
	tx := &transaction{load: l, Session: s, id: newID(), into: l.table}
	if err := tx.ready(ctx); err != nil {
		tx.close(ctx)
		return nil, err
	}
	return tx, nil
}

func (tx *transaction) ready(ctx context.Context) error {
	live, err := tx.lock(ctx, tx.Session)
	if err != nil {
		return err
	}
	if err := tx.recheck(live); err != nil {
		return err
	}
	if err := tx.createMissing(ctx, live); err != nil {
		return err
	}
	if tx.batch != "" {
		holder, err := tx.claim(ctx, tx.Session, tx.id)
		if err != nil {
			return err
		}
		if holder != "" {
			return tx.repeated()
		}
	}
	switch {
	case live.Exists && tx.mode == fresh:
		return tx.refuseRows(ctx, tx.Session, tx.Traits().Locking, errHasRows)
	case live.Exists && tx.mode == replacing:
		return tx.delete(ctx)
	}
	return nil
}

// lock begins a transaction in which no other load has the table, and describes the table.
func (l *load) lock(ctx context.Context, s *dbms.Session) (*dbms.Table, error) {
	if err := s.Begin(ctx); err != nil {
		return nil, err
	}
	if err := s.Lock(ctx, l.table); err != nil {
		return nil, err
	}
	return s.Inspect(ctx, l.table)
}

// recheck refuses a table that is no longer the one that rows were fitted to.
func (tx *transaction) recheck(live *dbms.Table) error {
	columns, faults := tx.match(live)
	changed := live.Fault != "" || len(faults)+len(tx.modeFaults(live)) > 0 || live.InsertsOnly && !tx.InsertsOnly
	for _, i := range tx.filled {
		changed = changed || columns[i].Shape != tx.Columns[i].Shape
	}
	if changed {
		return errors.New("it was altered while the job ran; run the job again")
	}
	return nil
}

func (tx *transaction) createMissing(ctx context.Context, live *dbms.Table) error {
	if tx.db.Tx != nil && tx.Traits().DDLCommits {
		return nil // the check has found both tables, and without them the inserts fail
	}
	if !live.Exists {
		if err := tx.create(ctx); err != nil {
			return err
		}
	}
	if tx.batch != "" {
		if err := tx.createLedger(ctx, tx.Session); err != nil {
			return err
		}
	}
	if tx.Traits().DDLCommits {
		return tx.Begin(ctx)
	}
	return nil
}

func (tx *transaction) create(ctx context.Context) error {
	// Entries for a table that is not there stand for no rows.
	if err := tx.forget(ctx, tx.Session, "table_name", tx.table.Name); err != nil {
		return err
	}
	traits := tx.Traits()
	if traits.DDLCommits {
		if err := lease(ctx, tx.Session, tx.id); err != nil {
			return err
		}
		tx.into.Name = stagingName(tx.id, unpublished)
	}
	tx.created = true
	create := traits.Dialect.Create(tx.into)
	if tx.mode != upserting {
		create, tx.addKey = traits.Dialect.CreateKeyLast(tx.into)
	}
	return tx.Run(ctx, create)
}

func (tx *transaction) hidden() bool { return tx.into.Name != tx.table.Name }

func (tx *transaction) delete(ctx context.Context) (err error) {
	where, values := tx.where()
	if tx.deleted, err = affected(tx.ExecContext(ctx, tx.Traits().Dialect.Delete(tx.table, where...), values...)); err != nil {
		return err
	}
	return tx.refuseRows(ctx, tx.Session, "", errors.New("rows remain after DELETE; look at its triggers and policies"))
}

// where returns the column and the value of a scoped replace, if this is one.
func (l *load) where() (columns []string, values []any) {
	if l.scope < 0 {
		return nil, nil
	}
	return []string{l.scopeName}, []any{l.value(&l.scopeValue, l.scope)}
}

// close rolls back whatever was not committed.
func (tx *transaction) close(ctx context.Context) {
	tx.Close(ctx)
	if tx.hidden() {
		_ = tx.clear(ctx, tx.id) // or a later run will
	}
}
