package sqldb_test

import (
	"database/sql"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/testdb"
	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
	"github.com/reducegen/reducegen/sqlgen"
)

func TestMain(m *testing.M) {
	if address := os.Getenv(victimVariable); address != "" {
		loadForever(address)
	}
	testdb.Main(m)
}

const (
	onPostgres = "postgres"
	onMySQL    = "mysql"
	onSQLite   = "sqlite"
)

var (
	servers    = []string{onPostgres, onMySQL}
	everywhere = []string{onPostgres, onMySQL, onSQLite}
)

// A site is an empty database, and a test's own view of it.
type site struct {
	*testing.T
	system  string
	address string // a URL or a file
	server  testdb.Database
	dialect *sqlgen.Dialect
	db      sqldb.Database
	pool    *sql.DB
}

func on(t *testing.T, systems []string, test func(*site)) {
	if testing.Short() {
		systems = systems[:1]
	}
	for _, system := range systems {
		t.Run(system, func(t *testing.T) { test(newSite(t, system)) })
	}
}

func newSite(t *testing.T, system string) *site {
	s := &site{T: t, system: system}
	var err error
	if system == onSQLite {
		s.address, s.dialect = filepath.Join(t.TempDir(), "test.db"), sqlgen.SQLite
		s.pool, err = sql.Open("sqlite", s.address+"?_pragma=busy_timeout(20000)")
	} else {
		s.server = testdb.New(t, map[string]*testdb.Kind{onPostgres: testdb.Postgres, onMySQL: testdb.MySQL}[system])
		s.address, s.dialect = s.server.URL(), s.server.Server.Dialect
		s.pool, err = s.server.Open()
	}
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.pool.Close()) })
	s.db = database(s.address)
	return s
}

func database(address string) sqldb.Database {
	switch scheme, _, _ := strings.Cut(address, "://"); scheme {
	case onPostgres:
		return postgres.URL(address)
	case onMySQL:
		return mysql.URL(address)
	}
	return sqlite.File(address)
}

// exec runs statements whose names are in double quotes.
func (s *site) exec(statements ...string) {
	s.Helper()
	for _, statement := range statements {
		_, err := s.pool.ExecContext(s.Context(), s.requote(statement))
		require.NoError(s, err, statement)
	}
}

func (s *site) requote(statement string) string {
	return strings.ReplaceAll(statement, `"`, s.dialect.Quote("")[:1])
}

func (s *site) column(query string) []string {
	s.Helper()
	values, err := dbms.Strings(s.Context(), s.pool, s.requote(query))
	require.NoError(s, err, query)
	return values
}

// pick returns what suits this site's system.
func (s *site) pick(postgres, mysql, sqlite string) string {
	return map[string]string{onPostgres: postgres, onMySQL: mysql, onSQLite: sqlite}[s.system]
}

func (s *site) tables() []string {
	s.Helper()
	return slices.Sorted(slices.Values(s.column(s.pick(
		"SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
		"SHOW TABLES",
		"SELECT name FROM sqlite_schema WHERE type = 'table'"))))
}

func (s *site) createVisitors(rows ...Visitor) {
	s.Helper()
	require.NoError(s, s.load(rows))
}

func (s *site) load(rows []Visitor, opts ...sqldb.Option) error {
	return sqldb.Load(s.Context(), VisitorTable, s.db, slices.Values(rows), opts...)
}

func (s *site) visitors() []Visitor {
	s.Helper()
	return read(s, VisitorTable)
}

func read[T any](s *site, table *codec.Table[T]) []T {
	s.Helper()
	rows, err := s.pool.QueryContext(s.Context(), s.dialect.Select(sqldb.Describe(table))) //nolint:rowserrcheck,sqlclosecheck // Scan does both
	require.NoError(s, err)
	var all []T
	for v, err := range sqldb.Scan(table, rows) {
		require.NoError(s, err)
		all = append(all, v)
	}
	return all
}

// crowd returns n visitors in key order. A few thousand fill a buffer.
func crowd(n int) []Visitor {
	rows := make([]Visitor, n)
	for i := range rows {
		rows[i] = member(i)
	}
	return rows
}

func member(i int) Visitor { return Visitor{User: fmt.Sprintf("user%096d", i), Clicks: i} }

// flowing is enough members that some have surely reached the database.
const flowing = 12_000

// then yields rows, and calls do before the load can end.
func then[T any](rows []T, do func()) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, row := range rows {
			if !yield(row) {
				return
			}
		}
		do()
	}
}

// attempt writes rows as one attempt at a part.
func attempt[T any](s *site, out reduce.Output[T], token []byte, part int, rows ...T) ([]byte, error) {
	w, err := out.Open(s.Context(), token, part, 0)
	require.NoError(s, err)
	for _, row := range rows {
		if w.Write(row) != nil {
			break
		}
	}
	return w.Close()
}

func check[T any](s *site, out reduce.Output[T], cluster bool) []byte {
	s.Helper()
	terms, err := out.Check(s.Context(), cluster)
	require.NoError(s, err)
	return terms.Token
}

func (s *site) checkError(opts ...sqldb.Option) error {
	_, err := sqldb.Insert(VisitorTable, s.db, opts...).Check(s.Context(), false)
	return err
}

// together runs do n times at once.
func together(n int, do func(i int) error) []error {
	results := make(chan error)
	for i := range n {
		go func() { results <- do(i) }()
	}
	var failures []error
	for range n {
		if err := <-results; err != nil {
			failures = append(failures, err)
		}
	}
	return failures
}
