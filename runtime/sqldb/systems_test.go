package sqldb_test

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

func TestPostgresRowSecurity(t *testing.T) {
	s := newSite(t, onPostgres)
	s.createVisitors()
	guest := s.server
	guest.User = "guest_" + guest.Name
	s.exec("CREATE USER "+guest.User+" PASSWORD '"+guest.Password+"'", "GRANT ALL ON visitors TO "+guest.User,
		`ALTER TABLE visitors ENABLE ROW LEVEL SECURITY`, `CREATE POLICY few ON visitors USING (clicks < 3)`)
	s.db = database(guest.URL())
	require.ErrorContains(s, s.load([]Visitor{ann, cat}), "row-level security")
	require.NoError(s, s.load([]Visitor{ann, bob}))
	require.Equal(s, []Visitor{ann, bob}, s.visitors())
}

func TestPostgresIdentityAlways(t *testing.T) {
	s := newSite(t, onPostgres)
	s.exec(`CREATE TABLE visitors ("user" text, clicks bigint GENERATED ALWAYS AS IDENTITY)`)
	require.ErrorContains(s, s.checkError(), "is filled by the database")
}

func TestPostgresPartitionsAndRules(t *testing.T) {
	s := newSite(t, onPostgres)
	s.exec(`CREATE TABLE visitors ("user" text PRIMARY KEY, clicks bigint) PARTITION BY LIST ("user")`,
		`CREATE TABLE rest PARTITION OF visitors DEFAULT`)
	require.NoError(s, s.load([]Visitor{ann}))
	require.NoError(s, s.load([]Visitor{bob}, sqldb.Upsert()))
	s.exec(`CREATE TABLE audit (n bigint)`, `CREATE RULE noted AS ON INSERT TO visitors DO ALSO INSERT INTO audit VALUES (new.clicks)`)
	require.NoError(s, s.load([]Visitor{cat}, sqldb.Append()))
	require.Equal(s, []string{"3"}, s.column(`SELECT n FROM audit`), "COPY would pass over the rule")
}

func TestPostgresOldSnapshot(t *testing.T) {
	s := newSite(t, onPostgres)
	s.createVisitors()
	tx, err := s.pool.BeginTx(s.Context(), &sql.TxOptions{Isolation: sql.LevelRepeatableRead})
	require.NoError(s, err)
	s.db = sqldb.Tx(tx, s.dialect)
	require.ErrorContains(s, s.checkError(), "make it READ COMMITTED")
	require.NoError(s, s.checkError(sqldb.Append()))
}

func TestMySQLEngineWithoutTransactions(t *testing.T) {
	s := newSite(t, onMySQL)
	s.exec(`CREATE TABLE visitors ("user" text, clicks bigint) ENGINE=MyISAM`)
	require.ErrorContains(s, s.checkError(), "its engine, MyISAM, cannot roll back")
}

func TestMySQLUpsertOverwritesNoOtherKey(t *testing.T) {
	s := newSite(t, onMySQL)
	s.exec(`CREATE TABLE visitors ("user" varchar(9) PRIMARY KEY, clicks bigint UNIQUE) COLLATE utf8mb4_general_ci`)
	s.createVisitors(ann)
	for _, other := range []Visitor{{"ANN", 5}, {"ann ", 5}, {"bob", ann.Clicks}} {
		assert.ErrorContains(s, s.load([]Visitor{other}, sqldb.Upsert()), "collides with one that has a different key")
	}
	assert.Error(s, s.load([]Visitor{{"ANN", 5}}, sqldb.ReplaceWhere("user", "ANN")))
	require.Equal(s, []Visitor{ann}, s.visitors())
}

func TestMySQLDeadlock(t *testing.T) {
	s := newSite(t, onMySQL)
	s.createVisitors()
	s.exec(`CREATE TABLE ballast (n bigint)`)
	rival := s.begin() // the heavier transaction survives
	_, err := rival.ExecContext(s.Context(), "INSERT INTO ballast VALUES (0)"+strings.Repeat(",(0)", 4*flowing))
	require.NoError(s, err)
	insert := func(v Visitor) error {
		_, err := rival.ExecContext(s.Context(), "INSERT INTO visitors VALUES (?, ?)", v.User, v.Clicks)
		return err
	}
	rows := crowd(3 * flowing)
	require.NoError(s, insert(rows[flowing+1]))

	out := sqldb.Insert(VisitorTable, s.db, sqldb.Append())
	token := check(s, out, false)
	w, err := out.Open(s.Context(), token, 0, 0)
	require.NoError(s, err)
	closed := make(chan error)
	for i, v := range rows {
		if _ = w.Write(v); i == flowing+2000 { // a careless caller writes on
			go func() { closed <- insert(rows[0]) }()
		}
	}
	_, err = w.Close()
	require.ErrorContains(s, err, "Deadlock")
	require.NoError(s, <-closed)
	require.NoError(s, rival.Rollback())
	require.Empty(s, s.visitors())
}

// A run can die with its batch in the ledger and its table not yet renamed.
func TestMySQLDeathBeforeTheRename(t *testing.T) {
	s := newSite(t, onMySQL)
	require.NoError(s, s.load([]Visitor{ann}, sqldb.Batch("a")))
	s.exec(`RENAME TABLE visitors TO reducegen_stage_`+s.column(`SELECT load_id FROM reducegen_batches`)[0]+`_new`,
		s.dialect.Create(sqldb.Describe(VisitorTable)))
	require.NoError(s, s.load([]Visitor{bob}, sqldb.Batch("a")))
	require.Equal(s, []Visitor{bob}, s.visitors())
	require.Empty(s, s.stagingTables())
}

func TestMySQLPacketLimit(t *testing.T) {
	s := newSite(t, onMySQL)
	keyless := *VisitorTable
	keyless.Key = nil
	rows := slices.Repeat([]Visitor{{strings.Repeat("x", 3<<20), 1}}, 3)
	require.NoError(s, sqldb.Load(s.Context(), &keyless, s.db, slices.Values(rows)))
	require.Equal(s, []string{fmt.Sprint(9 << 20)}, s.column(`SELECT sum(length("user")) FROM visitors`))
	rows[2].User += rows[2].User
	require.ErrorContains(s, sqldb.Load(s.Context(), &keyless, s.db, slices.Values(rows), sqldb.Replace()), "raise max_allowed_packet")
}

func TestWideTableStaysUnderThePlaceholderLimit(t *testing.T) {
	wide := &codec.Table[int]{Name: "wide", Bind: func(row []codec.Cell, n *int) {
		for i := range row {
			row[i].SetInt(int64(*n))
		}
	}}
	for i := range 900 {
		wide.Columns = append(wide.Columns, codec.Column{Name: fmt.Sprint("c", i), Kind: "int16"})
	}
	on(t, everywhere, func(s *site) {
		require.NoError(s, sqldb.Load(s.Context(), wide, sqldb.Pool(s.pool, s.dialect), slices.Values(slices.Repeat([]int{1}, 100))))
		require.Equal(s, []string{"100"}, s.column(`SELECT sum(c899) FROM wide`))
	})
}

func TestSQLiteConflictClause(t *testing.T) {
	s := newSite(t, onSQLite)
	s.exec(`CREATE TABLE visitors ("user" text PRIMARY KEY ON CONFLICT REPLACE, clicks integer)`)
	require.ErrorContains(s, s.load([]Visitor{ann, bob, {"ann", 2}}), `row (user="ann")`)
}

func TestSQLiteJournalMode(t *testing.T) {
	fresh, old := newSite(t, onSQLite), newSite(t, onSQLite)
	old.exec(`CREATE TABLE other (n integer)`)
	for s, mode := range map[*site]string{fresh: "wal", old: "delete"} {
		s.createVisitors(ann)
		assert.Equal(s, []string{mode}, s.column(`PRAGMA journal_mode`))
	}
}

func TestSQLiteFiles(t *testing.T) {
	s, dir := newSite(t, onSQLite), t.TempDir()
	s.db = sqlite.File(filepath.Join(dir, "a #1 %41.db"))
	require.NoError(s, s.checkError())
	_, err := drain(s, sqldb.Select(VisitorTable, s.db))
	require.ErrorIs(s, err, os.ErrNotExist)
	files, err := os.ReadDir(dir)
	require.NoError(s, err)
	require.Empty(s, files, "neither a check nor a query creates the file")
	s.createVisitors(ann)
	require.FileExists(s, s.db.Name)

	require.NoError(s, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte(strings.Repeat("notes\n", 100)), 0o600))
	for name, refusal := range map[string]string{"notes.txt": "not a database", "": "is a directory", "no/a.db": "cannot write in its directory"} {
		s.db = sqlite.File(filepath.Join(dir, name))
		assert.ErrorContains(s, s.checkError(), refusal)
	}
	s.db = sqlite.File("oracle://me:secret@host")
	assert.EqualError(s, s.checkError(), `table "visitors" in oracle: the name of a file is needed, not a URL; leave out the //`)
}

func TestPostgresStatementTimeout(t *testing.T) {
	s := newSite(t, onPostgres)
	s.db = database(s.address + "?statement_timeout=2000")
	require.NoError(s, sqldb.Load(s.Context(), VisitorTable, s.db, then(crowd(flowing), func() {
		time.Sleep(2200 * time.Millisecond) // a slow job keeps no COPY open
	})))
}

func TestPostgresCancelStopsTheStatement(t *testing.T) {
	s := newSite(t, onPostgres)
	s.createVisitors(ann)
	s.exec(`CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); END'`,
		`CREATE TRIGGER stalls BEFORE DELETE ON visitors EXECUTE FUNCTION stall()`)
	stalled := func() bool { return len(s.column(`SELECT pid FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)) > 0 }
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() { result <- sqldb.Load(ctx, VisitorTable, s.db, slices.Values([]Visitor{bob}), sqldb.Replace()) }()
	require.Eventually(s, stalled, time.Minute, 10*time.Millisecond)
	cancel()
	require.ErrorIs(s, <-result, context.Canceled)
	require.Eventually(s, func() bool { return !stalled() }, time.Minute, 10*time.Millisecond)
}
