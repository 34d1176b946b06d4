// Package postgres loads tables in PostgreSQL, with pgx and binary COPY. It owns
// how to connect and the COPY format, and leaves the load itself to package sqldb.
package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgconn/ctxwatch"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

// Insert returns an output that loads a table in the database at a [URL].
func Insert[T any](table *codec.Table[T], url string, opts ...sqldb.Option) reduce.Output[T] {
	return sqldb.Insert(table, URL(url), opts...)
}

// URL returns a database for the functions of package sqldb. It takes what psql
// takes: a postgres:// URL or key=value pairs, with the PG* variables and ~/.pgpass.
func URL(url string) sqldb.Database {
	db := sqldb.Database{Name: "PostgreSQL", Dialect: sqlgen.Postgres, Remote: true, Bulk: newCopier, Explain: explain}
	config, err := parse(url)
	if err == nil {
		db.Name = "postgres://" + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))) + "/" + config.Database
	}
	db.Open = func(context.Context, dbms.Use) (*sql.DB, error) {
		if err != nil {
			return nil, err
		}
		return stdlib.OpenDB(*config), nil
	}
	return db
}

// Pool is [sqldb.Pool] for a pool with pgx's driver, and loads with COPY.
// For a pgxpool.Pool, pass stdlib.OpenDBFromPool of it.
func Pool(db *sql.DB) sqldb.Database {
	pool := sqldb.Pool(db, sqlgen.Postgres)
	if _, ok := db.Driver().(*stdlib.Driver); ok {
		pool.Bulk, pool.Explain = newCopier, explain
	}
	return pool
}

func parse(url string) (*pgx.ConnConfig, error) {
	if err := dbms.RefuseStrayPassword(url); err != nil {
		return nil, err
	}
	config, err := pgx.ParseConfig(url)
	if cause, ok := errors.AsType[*pgconn.ParseConfigError](err); ok {
		return nil, parseError(cause)
	} else if err != nil {
		return nil, err
	}
	config.RuntimeParams["timezone"] = "UTC"
	config.RuntimeParams["client_encoding"] = "UTF8"
	// Only to hang up would leave a long statement running, with the table's lock.
	config.BuildContextWatcherHandler = func(conn *pgconn.PgConn) ctxwatch.Handler {
		return &pgconn.CancelRequestContextWatcherHandler{Conn: conn, DeadlineDelay: 500 * time.Millisecond}
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 30 * time.Second
	}
	return config, nil
}

// parseError leaves out the URL, in which pgx cannot always find the password to hide.
func parseError(cause *pgconn.ParseConfigError) error {
	bare := *cause
	bare.ConnString = "the URL"
	if message := bare.Error(); !strings.Contains(message, "failed to parse as") {
		return errors.New(message)
	}
	return errors.New("the URL cannot be parsed; write postgres://user:password@host:port/database, with any punctuation in the password percent-encoded")
}

// explain adds the detail of a server's error, which is where it shows the row.
func explain(err error) error {
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok && cause.Detail != "" {
		return fmt.Errorf("%w: %.300q", err, cause.Detail)
	}
	return err
}
