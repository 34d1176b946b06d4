// Package dbms holds what differs between database systems: how each describes
// a table, what a column can hold unchanged, and how sessions lock one another
// out. It links no driver, and knows nothing of records, jobs or the steps of a load.
package dbms

import (
	"context"
	"database/sql"
	"iter"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/sqlgen"
)

// A Database is a way to reach one database. Just one of Open, Pool and Tx is set.
type Database struct {
	// Name is for messages. It holds no password.
	Name    string
	Dialect *sqlgen.Dialect

	// Open makes a pool for one session, which closes it.
	Open func(context.Context, Use) (*sql.DB, error)
	Pool *sql.DB
	Tx   *sql.Tx

	// Remote reports whether Open reaches the same database from any machine.
	Remote bool
	// Bulk, if set, returns the driver's fast way to fill columns, or nil if it has none for them.
	Bulk func(columns []Shape) Bulk
	// Explain, if set, adds what the driver knows about an error.
	Explain func(error) error
}

// A Use is what a session is for. It matters to a database that is a file.
type Use int

// The uses of a session.
const (
	Read  Use = iota // the database must exist
	Check            // it must be possible to write, but nothing is created
	Write
)

// A Bulk loads rows faster than INSERT does.
type Bulk interface {
	// Append encodes a cell that has been fitted to its column. The cells of a
	// row come in order. An error reads on from the value.
	Append(dst []byte, column int, cell *codec.Cell) ([]byte, error)
	// Send loads encoded rows into t, and returns how many were stored.
	// created says that the open transaction has created t.
	Send(ctx context.Context, conn *sql.Conn, t sqlgen.Table, created bool, rows iter.Seq[[]byte]) (int64, error)
}

// A System is one kind of database, seen through one connection.
type System interface {
	Traits() Traits
	// Inspect describes t as it is now, or as it will be created if it is missing.
	Inspect(ctx context.Context, t sqlgen.Table) (*Table, error)
	// Denied returns those of the privileges that the user lacks on t.
	Denied(ctx context.Context, t *Table, privileges []Privilege) ([]Privilege, error)
	// Lock waits until no other load has t, and keeps others out while the transaction lasts.
	Lock(ctx context.Context, t sqlgen.Table) error
	// Blame returns the index of the row that made an INSERT fail with err, or -1.
	// retry inserts one of its rows alone.
	Blame(ctx context.Context, err error, rows int, retry func(row int) error) int
	// Snapshot runs a query whose rows may be read while another session writes.
	Snapshot(ctx context.Context, query string, args []any) (*sql.Rows, error)

	// leave undoes what the system did to the connection.
	leave(ctx context.Context) error
}

// A Server is a system that outlives its clients, and so can hold staging tables for them.
type Server interface {
	// Lease takes a name until the session ends. It reports false if another session has it.
	Lease(ctx context.Context, name string) (bool, error)
	// Tables lists the tables of a schema whose names start with prefix.
	Tables(ctx context.Context, schema, prefix string) ([]string, error)
}

// Traits are the facts about a system that shape a load.
type Traits struct {
	Dialect *sqlgen.Dialect
	// Begin holds the statements that start a transaction which sees others' commits.
	Begin []string
	// DDLCommits is set if creating a table commits the open transaction.
	DDLCommits bool
	// CountsUpserts is set if each row of an upsert counts as one affected row.
	CountsUpserts bool
	// Locking ends a query that must see the latest rows even in an old transaction.
	Locking string
	// StatementValues is how many values an INSERT should bind.
	StatementValues int
	// StatementBytes is the most that an INSERT can carry.
	StatementBytes int
	Times          TimeFormat
	// WallClocks is set if the driver gives a time a zone that the database did not.
	WallClocks bool
}
