package sqldb_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/testdb"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

func TestFailedJobChangesNothing(t *testing.T) {
	errReducer := errors.New("the reducer failed")
	failing := reduce.Map(input.Seq(slices.Values(crowd(2*flowing))), func(t *reduce.Task[Visitor], v Visitor) error {
		if t.Emit(v); v.Clicks == 2*flowing-1 {
			return errReducer
		}
		return nil
	})
	on(t, everywhere, func(s *site) {
		_, err := reduce.Run(s.Context(), failing, sqldb.Insert(VisitorTable, s.db))
		require.ErrorIs(s, err, errReducer)
		require.Empty(s, s.tables())

		s.createVisitors(ann)
		_, err = reduce.Run(s.Context(), failing, sqldb.Insert(VisitorTable, s.db, sqldb.Replace()))
		require.ErrorIs(s, err, errReducer)
		require.Equal(s, []Visitor{ann}, s.visitors())
	})
}

func TestReadersSeeTheOldRows(t *testing.T) {
	on(t, everywhere, func(s *site) {
		rows := crowd(3 * flowing) // more than SQLite's cache
		require.NoError(s, sqldb.Load(s.Context(), VisitorTable, s.db, then(rows, func() {
			assert.NotContains(s, s.tables(), "visitors")
		})))
		require.NoError(s, sqldb.Load(s.Context(), VisitorTable, s.db, then(rows[1:], func() {
			assert.Equal(s, []string{fmt.Sprint(len(rows))}, s.column(`SELECT count(*) FROM visitors`))
		}), sqldb.Replace()))
		require.Equal(s, rows[1:], s.visitors())
	})
}

func TestTransactionStartsWithTheRows(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors()
		out := sqldb.Insert(VisitorTable, s.db, sqldb.Append())
		token := check(s, out, false)
		w, err := out.Open(s.Context(), token, 0, 0)
		require.NoError(s, err)
		require.NoError(s, s.load([]Visitor{ann}), "nothing is locked yet")

		for _, v := range crowd(flowing) {
			require.NoError(s, w.Write(v))
		}
		impatient, cancel := context.WithTimeout(s.Context(), 100*time.Millisecond)
		defer cancel()
		require.Error(s, sqldb.Load(impatient, VisitorTable, s.db, slices.Values([]Visitor{bob}), sqldb.Append()), "rows are streamed before Close")

		_, err = w.Close()
		require.NoError(s, err)
		require.NoError(s, out.Abort(s.Context(), token))
		require.NoError(s, s.load([]Visitor{bob}, sqldb.Append()))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
	})
}

func TestCancel(t *testing.T) {
	on(t, everywhere, func(s *site) {
		ctx, cancel := context.WithCancel(s.Context())
		defer cancel()
		require.ErrorIs(s, sqldb.Load(ctx, VisitorTable, s.db, then(crowd(flowing), cancel)), context.Canceled)
		s.createVisitors(ann)
		require.Equal(s, []string{"visitors"}, s.tables())
	})
}

func TestPanicInTheRows(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.Panics(s, func() {
			_ = sqldb.Load(s.Context(), VisitorTable, s.db, then(crowd(flowing), func() { panic("rows") }))
		})
		s.createVisitors(ann)
	})
}

const victimVariable = "SQLDB_TEST_VICTIM"

// loadForever is a process that says when it is in mid-load, and stays there.
func loadForever(address string) {
	err := sqldb.Load(context.Background(), VisitorTable, database(address), then(crowd(3*flowing), func() {
		fmt.Println("loading")
		_, _ = io.Copy(io.Discard, os.Stdin)
		os.Exit(1)
	}), sqldb.Replace(), sqldb.Batch("killed"))
	panic(err)
}

func (s *site) killInMidLoad() {
	victim := exec.CommandContext(s.Context(), os.Args[0])
	victim.Env, victim.Stderr = append(os.Environ(), victimVariable+"="+s.address), os.Stderr
	_, err := victim.StdinPipe()
	require.NoError(s, err)
	out, err := victim.StdoutPipe()
	require.NoError(s, err)
	require.NoError(s, victim.Start())
	require.True(s, bufio.NewScanner(out).Scan())
	require.NoError(s, victim.Process.Kill())
	require.Error(s, victim.Wait())
}

func TestKill(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.killInMidLoad()
		require.NotContains(s, s.tables(), "visitors")
		s.createVisitors(ann)

		s.killInMidLoad()
		require.Equal(s, []Visitor{ann}, s.visitors())
		require.NoError(s, s.load([]Visitor{bob}, sqldb.Replace(), sqldb.Batch("killed")))
		require.Equal(s, []Visitor{bob}, s.visitors())
		require.Equal(s, []string{"reducegen_batches", "visitors"}, s.tables())
	})
}

// loadThrough loads over a connection that is cut at the statement that publishes the rows.
func (s *site) loadThrough(cut testdb.Cut, row Visitor, opts ...sqldb.Option) error {
	cut.At = s.pick("COMMIT\x00", "\x03COMMIT", "")
	if s.system == onMySQL && !slices.Contains(s.tables(), "visitors") {
		cut.At = "RENAME TABLE"
	}
	db := database(s.server.Through(s, cut).URL())
	return sqldb.Load(s.Context(), VisitorTable, db, slices.Values([]Visitor{row}), append(opts, sqldb.Append())...)
}

func TestConnectionCutAtCommit(t *testing.T) {
	before, after := testdb.Cut{}, testdb.Cut{Deliver: true}
	on(t, servers, func(s *site) {
		for _, row := range []Visitor{ann, bob} { // into a missing table, and into one with rows
			batch := sqldb.Batch(row.User)
			err := s.loadThrough(before, row, batch)
			require.ErrorContains(s, err, "nothing was committed")
			require.NotErrorIs(s, err, sqldb.ErrUnknownOutcome)
			require.NoError(s, s.loadThrough(after, row, batch))
			require.ErrorIs(s, s.checkError(batch), reduce.ErrAlreadyDone)
		}
		require.Equal(s, []Visitor{ann, bob}, s.visitors())

		require.ErrorIs(s, s.loadThrough(before, cat), sqldb.ErrUnknownOutcome)
		require.ErrorIs(s, s.loadThrough(after, cat), sqldb.ErrUnknownOutcome)
		require.Equal(s, []Visitor{ann, bob, cat}, s.visitors())
		require.Equal(s, []string{"reducegen_batches", "visitors"}, s.tables())
	})
}

func TestAnotherRunWinsAfterTheCut(t *testing.T) {
	on(t, servers, func(s *site) {
		s.createVisitors()
		rival := testdb.Cut{Then: func() { assert.NoError(s, s.load([]Visitor{bob}, sqldb.Batch("a"))) }}
		require.ErrorIs(s, s.loadThrough(rival, ann, sqldb.Batch("a")), reduce.ErrAlreadyDone)
		require.Equal(s, []Visitor{bob}, s.visitors())
	})
}

func TestRefusedCommitIsNotUnknown(t *testing.T) {
	on(t, []string{onPostgres, onSQLite}, func(s *site) {
		s.exec(`CREATE TABLE known (n bigint PRIMARY KEY)`,
			`CREATE TABLE visitors ("user" text, clicks bigint REFERENCES known DEFERRABLE INITIALLY DEFERRED)`)
		err := s.load([]Visitor{ann})
		require.Regexp(s, "(?i)foreign key", err)
		require.NotErrorIs(s, err, sqldb.ErrUnknownOutcome)
		require.Empty(s, s.visitors())
	})
}

func (s *site) restart() {
	s.server.Server.Crash()
	assert.NoError(s, s.server.Server.Resume())
	s.pool.SetMaxIdleConns(0)
}

func TestServerRestart(t *testing.T) {
	on(t, servers, func(s *site) {
		s.createVisitors(ann)
		require.Error(s, sqldb.Load(s.Context(), VisitorTable, s.db, then(crowd(flowing), s.restart), sqldb.Replace(), sqldb.Batch("a")))
		require.Equal(s, []Visitor{ann}, s.visitors())

		require.NoError(s, s.loadThrough(testdb.Cut{Deliver: true, Then: s.restart}, bob, sqldb.Batch("a")))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
	})
}
