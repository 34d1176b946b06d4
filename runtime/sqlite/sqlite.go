// Package sqlite loads tables in a SQLite file, with a driver that needs no cgo.
// It owns how the file is opened, and leaves the load itself to package sqldb.
package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	lib "modernc.org/sqlite/lib"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

// patience is how long to wait for another program's transaction.
const patience = time.Minute

// Insert returns an output that loads a table in a file. A missing file is created, in WAL mode.
func Insert[T any](table *codec.Table[T], file string, opts ...sqldb.Option) reduce.Output[T] {
	return sqldb.Insert(table, File(file), opts...)
}

// File returns the database in a file, for the functions of package sqldb.
func File(name string) sqldb.Database {
	shown, _, _ := strings.Cut(name, "://") // the rest of a URL may hold a password
	return sqldb.Database{
		Name:    shown,
		Dialect: sqlgen.SQLite,
		Open:    func(ctx context.Context, use dbms.Use) (*sql.DB, error) { return open(ctx, name, use) },
		Explain: explain,
	}
}

func open(ctx context.Context, name string, use dbms.Use) (*sql.DB, error) {
	if name == "" || name == ":memory:" {
		return nil, errors.New("the name of a file is needed; for a database in memory, use sqldb.Pool")
	}
	if strings.Contains(name, "://") {
		return nil, errors.New("the name of a file is needed, not a URL; leave out the //")
	}
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch missing := errors.Is(err, fs.ErrNotExist) && use != dbms.Read; {
	case err != nil && !missing:
		return nil, err
	case !missing && info.IsDir():
		return nil, errors.New("it is a directory; name a file")
	case use == dbms.Check:
		return openToCheck(ctx, path, missing)
	}
	db, err := sql.Open("sqlite", uri(path))
	if err == nil && use == dbms.Write && (info == nil || info.Size() == 0) {
		err = closeOnError(db, startWAL(ctx, db))
	}
	return db, err
}

func uri(path string) string {
	pragmas := url.Values{"_pragma": {fmt.Sprintf("busy_timeout(%d)", patience.Milliseconds()), "foreign_keys(1)"}}
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: pragmas.Encode()}
	return u.String()
}

// openToCheck makes sure that the file and its journal can be written. An empty
// database stands in for a missing file, so that a check creates nothing.
func openToCheck(ctx context.Context, path string, missing bool) (*sql.DB, error) {
	probe, err := os.CreateTemp(filepath.Dir(path), ".reducegen-")
	if err != nil {
		return nil, fmt.Errorf("cannot write in its directory: %w", errors.Unwrap(err))
	}
	if err := errors.Join(probe.Close(), os.Remove(probe.Name())); err != nil {
		return nil, err
	}
	if missing {
		return sql.Open("sqlite", ":memory:")
	}
	db, err := sql.Open("sqlite", uri(path))
	if err != nil {
		return nil, err
	}
	return db, closeOnError(db, refuseReadOnly(ctx, db))
}

// refuseReadOnly asks SQLite, as to open and close the file here would drop this process's locks on it.
func refuseReadOnly(ctx context.Context, db *sql.DB) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Raw(func(c any) error {
		readOnly, err := c.(interface{ IsReadOnly(string) (bool, error) }).IsReadOnly("main")
		if readOnly {
			return errors.New("the file is read-only; change its permissions")
		}
		return err
	})
}

// startWAL tries until it has the file alone, as this pragma does not wait.
func startWAL(ctx context.Context, db *sql.DB) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if _, err := db.ExecContext(ctx, "PRAGMA journal_mode = WAL"); !isBusy(err) || time.Now().After(deadline) {
			return err
		}
	}
}

func closeOnError(db *sql.DB, err error) error {
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return nil
}

func isBusy(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	return ok && cause.Code()&0xFF == lib.SQLITE_BUSY
}

func explain(err error) error {
	if isBusy(err) {
		return fmt.Errorf("%w; another program has had a transaction open on the file for %v", err, patience)
	}
	return err
}
