package sqldb

import (
	"context"
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/sqlgen"
)

// ledger is the table that records the batches loaded into the tables of a
// schema. Users store it, so it must never change: see docs/databases.md.
func ledger(schema string) sqlgen.Table {
	return sqlgen.Table{
		Schema: schema,
		Name:   "reducegen_batches",
		Columns: []sqlgen.Column{
			{Name: "table_name", Kind: sqlgen.String},
			{Name: "batch_id", Kind: sqlgen.String},
			{Name: "load_id", Kind: sqlgen.String},
			{Name: "loaded_at", Kind: sqlgen.Time, Auto: true},
		},
		Key: []string{"table_name", "batch_id"},
	}
}

func (t target) ledgerFaults(ctx context.Context, s *dbms.Session, table *dbms.Table) []error {
	if t.batch == "" {
		return nil
	}
	live, err := s.Inspect(ctx, ledger(table.Schema))
	if err != nil {
		return []error{err}
	}
	if live.Fault != "" {
		return []error{fmt.Errorf("the ledger %q: %s", live.Name, live.Fault)}
	}
	needs := []dbms.Privilege{dbms.Select, dbms.Insert}
	if !live.Exists {
		needs = append(needs, dbms.Create)
	}
	if !table.Exists {
		needs = append(needs, dbms.Delete)
	}
	return t.accessFaults(ctx, s, live, needs)
}

func (l *load) hasLedger(ctx context.Context, s *dbms.Session) (bool, error) {
	live, err := s.Inspect(ctx, ledger(l.Schema))
	return err == nil && live.Exists, err
}

// createLedger locks the ledger only if it is missing, so that loads of other tables seldom wait.
func (l *load) createLedger(ctx context.Context, s *dbms.Session) error {
	if exists, err := l.hasLedger(ctx, s); exists || err != nil {
		return err
	}
	if err := s.Lock(ctx, ledger(l.Schema)); err != nil {
		return err
	}
	if exists, err := l.hasLedger(ctx, s); exists || err != nil {
		return err
	}
	return s.Run(ctx, s.Traits().Dialect.Create(ledger(l.Schema)))
}

func (l *load) repeated() error {
	return fmt.Errorf("batch %q was already loaded: %w", l.batch, reduce.ErrAlreadyDone)
}

func (l *load) refuseRepeat(ctx context.Context, s *dbms.Session) error {
	if l.batch == "" {
		return nil
	}
	if exists, err := l.hasLedger(ctx, s); !exists {
		return err
	}
	holder, err := l.holder(ctx, s, "")
	if holder != "" {
		return l.repeated()
	}
	return err
}

// holder returns the id of the load that has the batch, if one has.
func (l *load) holder(ctx context.Context, s *dbms.Session, locking string) (string, error) {
	t := ledger(l.Schema)
	where := t.Key
	t.Columns, t.Key = t.Columns[2:3], nil
	ids, err := dbms.Strings(ctx, s, s.Traits().Dialect.Select(t, where...)+locking, l.Name, l.batch)
	if len(ids) == 0 {
		return "", err
	}
	return ids[0], err
}

// claim enters the batch under a load's id, or returns the id of the load that
// has it. It inserts first, as a query would not wait for a commit in flight.
func (l *load) claim(ctx context.Context, s *dbms.Session, id string) (holder string, err error) {
	if err := s.Run(ctx, "SAVEPOINT claim"); err != nil {
		return "", err
	}
	traits := s.Traits()
	_, refusal := s.ExecContext(ctx, traits.Dialect.Insert(ledger(l.Schema), 1), l.Name, l.batch, id)
	if refusal == nil {
		return "", s.Run(ctx, "RELEASE SAVEPOINT claim")
	}
	if err = s.Run(ctx, "ROLLBACK TO SAVEPOINT claim"); err == nil {
		holder, err = l.holder(ctx, s, traits.Locking)
	}
	if holder == "" {
		return "", errors.Join(refusal, err)
	}
	return holder, nil
}

// forget deletes the entries in which a column has a value, if there is a ledger and the user may.
func (l *load) forget(ctx context.Context, s *dbms.Session, column, value string) error {
	live, err := s.Inspect(ctx, ledger(l.Schema))
	if err != nil || !live.Exists {
		return err
	}
	if denied, err := s.Denied(ctx, live, []dbms.Privilege{dbms.Select, dbms.Delete}); err != nil || len(denied) > 0 {
		return err
	}
	// On MySQL a DELETE that finds nothing would still wait for the loads of other tables.
	dialect := s.Traits().Dialect
	if found, err := dbms.Strings(ctx, s, dialect.Exists(ledger(l.Schema), column), value); len(found) == 0 {
		return err
	}
	_, err = s.ExecContext(ctx, dialect.Delete(ledger(l.Schema), column), value)
	return err
}
