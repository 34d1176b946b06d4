package sqldb_test

import (
	"database/sql"
	"slices"
	"testing"
	"time"

	driver "github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

func (s *site) begin() *sql.Tx {
	tx, err := s.pool.BeginTx(s.Context(), nil)
	require.NoError(s, err)
	return tx
}

func TestTablesCommitTogether(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.NoError(s, s.load([]Visitor{ann}, sqldb.Batch("first")))
		s.exec(s.dialect.Create(sqldb.Describe(TotalTable)))
		for _, commit := range []bool{false, true} {
			tx := s.begin()
			db := sqldb.Tx(tx, s.dialect)
			require.NoError(s, sqldb.Load(s.Context(), TotalTable, db, slices.Values([]Total{{Region: "eu"}}), sqldb.Batch("a")))
			require.Error(s, sqldb.Load(s.Context(), VisitorTable, db, slices.Values(append(crowd(3000), cat, cat)), sqldb.Replace()))
			require.NoError(s, sqldb.Load(s.Context(), VisitorTable, db, slices.Values([]Visitor{bob}), sqldb.Append()))
			require.Equal(s, []Visitor{ann, bob}, collect(s, sqldb.Select(VisitorTable, db)))
			require.Equal(s, []Visitor{ann}, s.visitors())
			if !commit {
				require.NoError(s, tx.Rollback())
				require.Empty(s, read(s, TotalTable))
				continue
			}
			require.NoError(s, tx.Commit())
		}
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
		require.ErrorIs(s, sqldb.Load(s.Context(), TotalTable, s.db, nil, sqldb.Batch("a")), reduce.ErrAlreadyDone)
	})
}

func TestMissingTableInTheCallersTransaction(t *testing.T) {
	on(t, everywhere, func(s *site) {
		tx := s.begin()
		err := sqldb.Load(s.Context(), VisitorTable, sqldb.Tx(tx, s.dialect), slices.Values([]Visitor{ann}), sqldb.Batch("a"))
		if s.system == onMySQL {
			require.ErrorContains(s, err, "to create it would commit the caller's transaction")
		} else {
			require.NoError(s, err)
		}
		require.NoError(s, tx.Rollback())
		require.Empty(s, s.tables())
	})
}

func TestOneLoadAtATimeInATransaction(t *testing.T) {
	s := newSite(t, onSQLite)
	db := sqldb.Tx(s.begin(), s.dialect)
	require.NoError(s, sqldb.Load(s.Context(), VisitorTable, db, then(crowd(flowing), func() {
		assert.ErrorContains(s, sqldb.Load(s.Context(), TotalTable, db, nil), "do one at a time")
	})))
	require.Len(s, collect(s, sqldb.Select(VisitorTable, db)), flowing)
}

func TestPoolIsLeftAsItWas(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.pool.SetMaxOpenConns(1)
		state := s.pick(
			"SELECT concat(pg_backend_pid(), count(*)) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()",
			"SELECT concat(connection_id(), @@sql_mode, @@time_zone, @@wait_timeout, RELEASE_ALL_LOCKS())",
			"PRAGMA defer_foreign_keys")
		before := s.column(state)
		if s.db = sqldb.Pool(s.pool, s.dialect); s.system == onPostgres {
			s.db = postgres.Pool(s.pool)
		}
		require.Error(s, s.load([]Visitor{ann, ann}))
		require.NoError(s, s.load([]Visitor{ann}, sqldb.Batch("a")))
		require.Equal(s, before, s.column(state))
		require.Equal(s, []Visitor{ann}, s.visitors())
	})
}

func TestMySQLPoolInAnotherZone(t *testing.T) {
	s := newSite(t, onMySQL)
	config := driver.NewConfig()
	config.User, config.Passwd, config.Net, config.Addr, config.DBName = s.server.User, s.server.Password, "tcp", s.server.Addr, s.server.Name
	config.ParseTime, config.Loc = true, time.FixedZone("", -8*3600)
	connector, err := driver.NewConnector(config)
	require.NoError(s, err)
	pool := sql.OpenDB(connector)
	defer pool.Close()

	db, want := sqldb.Pool(pool, s.dialect), []Total{{time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), "eu", 1}}
	require.NoError(s, sqldb.Load(s.Context(), TotalTable, db, slices.Values(want)))
	require.Equal(s, want, read(s, TotalTable))
	require.Equal(s, want, collect(s, sqldb.Select(TotalTable, db)))
}

func TestDatabaseInMemory(t *testing.T) {
	s := &site{T: t, dialect: sqlgen.SQLite}
	var err error
	s.pool, err = sql.Open("sqlite", ":memory:")
	require.NoError(s, err)
	defer s.pool.Close()
	s.pool.SetMaxOpenConns(1)
	s.db = sqldb.Pool(s.pool, sqlgen.SQLite)
	s.createVisitors(ann)
	s.exec(`CREATE TRIGGER stops BEFORE INSERT ON visitors WHEN new.clicks = 3 BEGIN SELECT RAISE(ROLLBACK, 'constraint failed'); END`)
	require.Error(s, s.load([]Visitor{bob, cat}, sqldb.Append()))
	require.Equal(s, []Visitor{ann}, s.visitors())
}
