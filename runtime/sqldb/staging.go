package sqldb

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// A staging table is named for its owner, who holds a lease on that id for as
// long as it lives. The server ends the lease with the connection, which is how
// a later run knows that the table is litter.
const (
	stagingPrefix = "reducegen_stage_"
	idLength      = 16
	// unpublished ends the name of the table that is to become the target.
	unpublished = "new"
	// clearing is how long a run tries to drop its own staging tables.
	clearing = 10 * time.Second
)

var errLeased = errors.New("the staging tables are still in use")

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

func stagingName(owner, rest string) string { return stagingPrefix + owner + "_" + rest }

func lease(ctx context.Context, s *dbms.Session, owner string) error {
	taken, err := s.System.(dbms.Server).Lease(ctx, owner)
	if err == nil && !taken {
		return errLeased
	}
	return err
}

// A receipt says where an attempt left its rows.
type receipt struct {
	Table string
	Rows  int64
}

// staging returns a table that holds rows just as the target will.
func (l *load) staging(name string) sqlgen.Table {
	t := sqlgen.Table{Schema: l.Schema, Name: name}
	for _, i := range l.filled {
		c := sqlgen.Column{Name: l.fields[i].Name, Kind: l.table.Columns[i].Kind, Null: true}
		if l.Columns[i].Class == dbms.Time && l.db.Dialect != sqlgen.Postgres {
			c.Kind = sqlgen.Time // MySQL's TIMESTAMP may bring a default of its own
		} else {
			c.Type = l.Columns[i].Type
		}
		t.Columns = append(t.Columns, c)
	}
	if l.mode == upserting {
		t.Key = l.table.Key
	}
	return t
}

// A stage is an attempt that loads a staging table. It needs no transaction, as only its receipt makes it count.
type stage struct {
	*load
	table   sqlgen.Table
	session *dbms.Session
}

func (l *load) newStage(part int) *stage {
	// Attempt numbers can repeat when a cluster runs a whole stage again.
	return &stage{load: l, table: l.staging(stagingName(l.RunID, fmt.Sprint(part, "_", newID())))}
}

func (a *stage) start(ctx context.Context) (_ *inserter, err error) {
	if a.session, err = a.db.Connect(ctx, dbms.Write); err != nil {
		return nil, err
	}
	return a.inserter(a.session, a.table), a.session.Run(ctx, a.session.Traits().Dialect.Create(a.table))
}

func (a *stage) finish(ctx context.Context, rows int64, err error) ([]byte, error) {
	if a.session == nil {
		return []byte("{}"), err
	}
	defer a.session.Close(ctx)
	if err == nil && a.mode == upserting { // rows with one key have become one
		rows, err = countRows(ctx, a.session, a.table)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(receipt{a.table.Name, rows})
}

// move inserts the rows of the winning attempts, in order.
func (tx *transaction) move(ctx context.Context, receipts [][]byte) error {
	for _, text := range receipts {
		var r receipt
		if err := json.Unmarshal(text, &r); err != nil || r.Rows > 0 && !strings.HasPrefix(r.Table, stagingName(tx.RunID, "")) {
			return fmt.Errorf("the receipt %.80q is not from this run", text)
		}
		if r.Rows == 0 {
			continue
		}
		moved, err := tx.moveFrom(ctx, tx.staging(r.Table))
		if err != nil {
			return err
		}
		if moved != r.Rows {
			return fmt.Errorf("%d of %d rows came from %s; look at the table's triggers, and run the job again", moved, r.Rows, r.Table)
		}
		tx.inserted += moved
	}
	return nil
}

func (tx *transaction) moveFrom(ctx context.Context, from sqlgen.Table) (int64, error) {
	traits := tx.Traits()
	if tx.mode != upserting {
		return affected(tx.ExecContext(ctx, traits.Dialect.InsertFrom(tx.into, from)))
	}
	moved, err := affected(tx.ExecContext(ctx, traits.Dialect.UpsertFrom(tx.into, from)))
	if err != nil || traits.CountsUpserts {
		return moved, err
	}
	return countRows(ctx, tx.Session, from)
}

func countRows(ctx context.Context, s *dbms.Session, t sqlgen.Table) (rows int64, err error) {
	err = s.QueryRowContext(ctx, "SELECT count(*) FROM "+s.Traits().Dialect.Name(t)).Scan(&rows)
	return rows, err
}

// clear drops the staging tables of an owner that has let go of its lease, even if ctx has ended.
func (l *load) clear(ctx context.Context, owner string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), clearing)
	defer cancel()
	return l.within(ctx, dbms.Write, func(s *dbms.Session) error {
		// A connection that was dropped may take the server a moment to notice.
		soon, cancel := context.WithTimeout(ctx, grace)
		defer cancel()
		if err := retry(soon, func() error { return lease(ctx, s, owner) }); err != nil {
			return err
		}
		return l.drop(ctx, s, owner)
	})
}

// sweep drops what it can of the staging tables of dead runs. They may be another user's.
func (l *load) sweep(ctx context.Context, s *dbms.Session) {
	server, ok := s.System.(dbms.Server)
	if !ok || l.db.Tx != nil {
		return
	}
	names, _ := server.Tables(ctx, l.Schema, stagingPrefix)
	var owners []string
	for _, name := range names {
		owner, _, _ := strings.Cut(strings.TrimPrefix(name, stagingPrefix), "_")
		if len(owner) == idLength && !slices.Contains(owners, owner) {
			owners = append(owners, owner)
		}
	}
	for _, owner := range owners {
		if lease(ctx, s, owner) == nil {
			_ = l.drop(ctx, s, owner)
		}
	}
}

func (l *load) drop(ctx context.Context, s *dbms.Session, owner string) error {
	names, err := s.System.(dbms.Server).Tables(ctx, l.Schema, stagingName(owner, ""))
	for _, name := range names {
		if err == nil && name == stagingName(owner, unpublished) {
			err = l.forget(ctx, s, "load_id", owner) // its batch was entered, but its rows never appeared
		}
		if err == nil {
			err = s.Run(ctx, l.db.Dialect.Drop(sqlgen.Table{Schema: l.Schema, Name: name}))
		}
	}
	return err
}
