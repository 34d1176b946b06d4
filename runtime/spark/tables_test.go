//go:build unix

package spark_test

import (
	"database/sql"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/testdb"
)

type database struct {
	testdb.Database
	t    *testing.T
	pool *sql.DB
}

func newDatabase(t *testing.T, kind *testdb.Kind) database {
	d := testdb.New(t, kind)
	pool, err := d.Open()
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, pool.Close()) })
	return database{d, t, pool}
}

func (d database) sorted(query string) (values []string) {
	rows, err := d.pool.QueryContext(d.t.Context(), query)
	require.NoError(d.t, err)
	defer rows.Close()
	for rows.Next() {
		var value string
		require.NoError(d.t, rows.Scan(&value))
		values = append(values, value)
	}
	require.NoError(d.t, rows.Err())
	slices.Sort(values)
	return values
}

// rows returns the result as lines of text.
func (d database) rows() []string {
	return d.sorted("SELECT concat(name, '\t', n, '\t', note, '\n') FROM results")
}

func (d database) tables() []string {
	return d.sorted("SELECT table_name FROM information_schema.tables WHERE table_schema IN ('public', '" + d.Name + "')")
}

func TestModesAndBatchesMeanWhatTheyDoLocally(t *testing.T) {
	for variable, kind := range map[string]*testdb.Kind{"PGPASSWORD": testdb.Postgres, "MYSQL_PWD": testdb.MySQL} {
		t.Run(variable, func(t *testing.T) {
			s, db := newSite(t, 1000), newDatabase(t, kind)
			s.succeed("-out", "local")
			once := s.lines("local")
			s.env = append(s.env, variable+"="+db.Password)
			load := func(args ...string) []string {
				return standInWith(append(args, "-out", strings.Replace(db.URL(), ":"+db.Password, "", 1))...)
			}

			s.succeed(load("-fault", "close-fail")...)
			assert.FileExists(t, s.path("close-fail"))
			assert.Equal(t, once, db.rows())
			assert.Equal(t, []string{"results"}, db.tables())
			assert.Contains(t, s.fail(load()...), "append")

			assert.False(t, s.succeed(load("-mode", "append", "-batch", "monday")...).AlreadyDone)
			assert.True(t, s.succeed(load("-mode", "append", "-batch", "monday")...).AlreadyDone)
			assert.Len(t, db.rows(), 2*len(once))

			s.succeed(load("-mode", "replace")...)
			assert.Equal(t, once, db.rows())
		})
	}
}

func TestATableIsAnInput(t *testing.T) {
	s, db := newSite(t, 1000), newDatabase(t, testdb.Postgres)
	s.succeed("-out", db.URL())
	s.env = append(s.env, "SOURCE="+db.URL())
	s.sameAsLocal("", []string{"-plan", "select"}, standInWith("-spark-env", "SOURCE")...)
	assert.Equal(t, db.rows(), s.lines("spark"))
}
