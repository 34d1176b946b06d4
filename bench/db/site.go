package main

import (
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/internal/testdb"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

// A site is an empty database, and what its contenders work with.
type site struct {
	system
	dir           harness.Dir
	orders, sales string // the input, and the program that totals it
	scratch       string

	server  testdb.Database
	address string // a URL or a file
	dialect *sqlgen.Dialect
	pool    *sql.DB // with the driver that GORM uses
}

var table = sqldb.Describe(TotalTable)

func (s *site) start() (err error) {
	if s.scratch, err = os.MkdirTemp(s.dir.Path(), "db-"); err != nil {
		return err
	}
	if s.kind == nil {
		s.address, s.dialect = filepath.Join(s.scratch, "sales.db"), sqlgen.SQLite
		s.pool, err = sql.Open("sqlite3", s.address+"?_journal_mode=WAL&_synchronous=FULL")
		if err == nil {
			s.pool.SetMaxIdleConns(0) // two copies of SQLite in one process do not see each other's locks
		}
		return err
	}
	if s.server.Server, err = testdb.Start(s.kind, true); err != nil {
		return err
	}
	if s.server, err = s.server.Server.NewDatabase(); err != nil {
		return err
	}
	s.address, s.dialect = s.server.URL(), s.server.Server.Dialect
	if s.pool, err = s.server.Open(); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.scratch, "pgpass"), []byte("*:*:*:*:"+s.server.Password+"\n"), 0o600)
}

// command returns a program that runs in the scratch directory, and can find the password.
func (s *site) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Dir = append(os.Environ(), "PGPASSFILE="+filepath.Join(s.scratch, "pgpass"), "MYSQL_PWD="+s.server.Password), s.scratch
	return cmd
}

func (s *site) stop() (err error) {
	if s.pool != nil {
		err = s.pool.Close()
	}
	if s.server.Server != nil {
		err = errors.Join(err, s.server.Server.Stop())
	}
	return errors.Join(err, os.RemoveAll(s.scratch))
}

func (s *site) exec(statement string) error {
	_, err := s.pool.Exec(statement)
	return err
}

// drop also settles the last run's writes, so that the next does not pay for them.
func (s *site) drop() error {
	err := s.exec(s.dialect.Drop(table))
	if err == nil && s.dialect == sqlgen.Postgres {
		err = s.exec("CHECKPOINT")
	}
	return err
}

func (s *site) create() error { return errors.Join(s.drop(), s.exec(s.dialect.Create(table))) }

// writer returns a contender that leaves its result in the table.
func (s *site) writer(name string, prepare, work func() error) harness.Contender {
	return harness.Contender{Name: name, Result: s.digest, Run: func() (harness.Timing, error) {
		if err := prepare(); err != nil {
			return harness.Timing{}, err
		}
		return timed(work)
	}}
}

func timed(work func() error) (harness.Timing, error) {
	start := time.Now()
	err := work()
	return harness.Timing{Wall: time.Since(start)}, err
}

func (s *site) digest() (string, error) {
	rows, err := s.pool.Query(s.dialect.Select(table)) //nolint:rowserrcheck // Scan does
	if err != nil {
		return "", err
	}
	sum, count := crc32.NewIEEE(), 0
	for t, err := range sqldb.Scan(TotalTable, rows) {
		if err != nil {
			return "", err
		}
		fmt.Fprintln(sum, t.Region, t.Customer, t.Orders, t.Units, t.Cents, t.FirstDay.UnixNano(), t.LastDay.UnixNano())
		count++
	}
	return fmt.Sprintf("%d rows with checksum %08x", count, sum.Sum32()), nil
}
