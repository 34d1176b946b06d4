package dbms

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/reducegen/reducegen/sqlgen"
)

// goodbye is how long a session may take to end politely, before its
// connection is dropped and the server is left to roll back.
const goodbye = 300 * time.Millisecond

const savepoint = "SAVEPOINT reducegen"

// busy holds the callers' transactions that have a session, as one session's
// rollback would undo another's work, and the pools whose one connection has a
// reader, who may be waiting for the writer.
var busy sync.Map

// A Querier is a connection or a transaction.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// A Session is one connection, or a savepoint in the caller's transaction.
type Session struct {
	Querier
	System
	// Conn is nil in the caller's transaction.
	Conn *sql.Conn

	own   *sql.DB
	tx    *sql.Tx
	open  bool // there is something to roll back
	taken any  // its key in busy
}

// Connect starts a session.
func (d Database) Connect(ctx context.Context, use Use) (*Session, error) {
	s := new(Session)
	err := s.attach(ctx, d, use)
	if err == nil {
		s.System, err = enter(ctx, d.Dialect, s.Querier)
	}
	if err != nil {
		s.Close(ctx)
		return nil, err
	}
	return s, nil
}

func (s *Session) attach(ctx context.Context, d Database, use Use) (err error) {
	pool := d.Pool
	switch {
	case d.Tx != nil:
		if _, taken := busy.LoadOrStore(d.Tx, nil); taken {
			return errors.New("the transaction is being read or loaded already; do one at a time")
		}
		s.Querier, s.tx, s.taken = d.Tx, d.Tx, d.Tx
		err = s.Run(ctx, savepoint)
		s.open = err == nil
		return err
	case d.Open != nil:
		if pool, err = d.Open(ctx, use); err != nil {
			return err
		}
		s.own = pool
	case pool == nil:
		return errors.New("no database was given")
	}
	if _, taken := busy.Load(pool); taken && use == Write {
		return errors.New("the pool's only connection is being read from; allow it two")
	}
	s.Conn, err = pool.Conn(ctx)
	s.Querier = s.Conn
	if err == nil && use == Read && pool.Stats().MaxOpenConnections == 1 {
		busy.Store(pool, nil)
		s.taken = pool
	}
	return err
}

func enter(ctx context.Context, dialect *sqlgen.Dialect, q Querier) (System, error) {
	switch dialect {
	case sqlgen.Postgres:
		return &postgres{q: q}, nil
	case sqlgen.MySQL, sqlgen.MariaDB:
		return enterMySQL(ctx, q)
	case sqlgen.SQLite:
		return &sqlite{q: q}, nil
	}
	return nil, fmt.Errorf("the dialect must be one of %v", sqlgen.Dialects())
}

// Run executes statements that bind nothing, and skips empty ones.
func (s *Session) Run(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if statement == "" {
			continue
		}
		if _, err := s.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// Begin starts a transaction, unless the session is inside the caller's.
func (s *Session) Begin(ctx context.Context) error {
	if s.tx != nil {
		return nil
	}
	s.open = true
	return s.Run(ctx, s.Traits().Begin...)
}

// Commit ends the session's transaction, or hands its work to the caller's.
func (s *Session) Commit(ctx context.Context) error {
	statement := "COMMIT"
	if s.tx != nil {
		statement = "RELEASE " + savepoint
	}
	err := s.Run(ctx, statement)
	s.open = err != nil
	return err
}

// Alive reports whether the database still answers.
func (s *Session) Alive(ctx context.Context) bool { return s.Run(ctx, "SELECT 1") == nil }

// Close rolls back what is not committed and lets go of the connection, even if
// ctx has ended. It must be called once.
func (s *Session) Close(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), goodbye)
	defer cancel()
	var err error
	switch {
	case s.open && s.tx != nil:
		// The caller's transaction is lost if this is cut short, so it gets its time.
		ctx = context.WithoutCancel(ctx)
		err = s.Run(ctx, "ROLLBACK TO "+savepoint, "RELEASE "+savepoint)
	case s.open:
		err = s.Run(ctx, "ROLLBACK")
	}
	s.open = false
	if _, file := s.System.(*sqlite); file && s.tx == nil && err != nil && strings.Contains(err.Error(), "no transaction is active") {
		err = nil // SQLite rolled back by itself, and the connection may be all there is of a database in memory
	}
	if err == nil && s.System != nil {
		err = s.leave(ctx)
	}
	s.release(err != nil)
}

// release cannot fail in a way that matters: whatever is closed is rolled back.
func (s *Session) release(spoilt bool) {
	if s.taken != nil {
		defer busy.Delete(s.taken)
	}
	if spoilt && s.tx != nil {
		_ = s.tx.Rollback() // or the caller could commit half a load
	}
	if spoilt && s.Conn != nil {
		_ = s.Conn.Raw(func(any) error { return driver.ErrBadConn })
	}
	if s.Conn != nil {
		_ = s.Conn.Close()
	}
	if s.own != nil {
		_ = s.own.Close()
	}
}
