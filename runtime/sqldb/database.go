// Package sqldb loads records into a SQL table, all of them or none, and reads
// them back. It owns the steps of a load, written once over database/sql, and
// links no driver: packages sqlite, postgres and mysql bring those.
//
// A load checks the table against the struct before any input is read, starts
// one transaction when the first rows arrive, and commits it when the job has
// succeeded. A table that is missing appears together with its rows. One that
// has rows is refused, unless an [Option] says what to do with them.
package sqldb

import (
	"database/sql"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// A Database is a way to reach a database. It comes from [Pool], [Tx], or the
// package of a driver, such as postgres.URL.
type Database dbms.Database

// Pool reaches a database through the caller's pool, which may have any driver.
func Pool(db *sql.DB, dialect *sqlgen.Dialect) Database {
	return Database{Name: "the caller's pool", Dialect: dialect, Pool: db}
}

// Tx works inside the caller's transaction, so that several tables can commit
// together. A load that succeeds leaves the commit to the caller. One that
// fails undoes its own work, or if it cannot, rolls the whole transaction back.
func Tx(tx *sql.Tx, dialect *sqlgen.Dialect) Database {
	return Database{Name: "the caller's transaction", Dialect: dialect, Tx: tx}
}

// Describe returns a generated table in the form that package sqlgen writes SQL for.
func Describe[T any](table *codec.Table[T]) sqlgen.Table {
	t := sqlgen.Table{Schema: table.Schema, Name: table.Name, Key: table.Key}
	for _, c := range table.Columns {
		t.Columns = append(t.Columns, sqlgen.Column{
			Name: c.Name, Kind: sqlgen.Kind(c.Kind), Null: c.Null, Type: c.Type, Auto: c.Auto, Default: c.Default,
		})
	}
	return t
}
