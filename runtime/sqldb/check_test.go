package sqldb_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

func TestCheckReportsEverythingAtOnce(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE TABLE visitors ("user" integer, country varchar(2) NOT NULL, note text, score integer NOT NULL DEFAULT 0)`)
		err := s.checkError(sqldb.Upsert())
		assert.ErrorContains(s, err, "4 problems")
		assert.ErrorContains(s, err, `column "country" needs a value`)
		assert.ErrorContains(s, err, `column "clicks" (field Clicks) is missing`)
		assert.ErrorContains(s, err, `cannot hold string values`)
		assert.ErrorContains(s, err, `an upsert needs a primary key on ["user"]`)
	})
}

func TestWrongCalls(t *testing.T) {
	s := newSite(t, onSQLite)
	assert.ErrorContains(s, s.checkError(sqldb.Append(), sqldb.Replace()), "both append and replace")
	assert.ErrorContains(s, s.checkError(sqldb.Batch("")), "must be 1 to 255 bytes")
	assert.ErrorContains(s, s.checkError(sqldb.ReplaceWhere("user", nil)), "not NULL")
	assert.ErrorContains(s, s.checkError(sqldb.ReplaceWhere("user", "a"), sqldb.ReplaceWhere("clicks", 1)), "only once")
	keyless := *VisitorTable
	keyless.Key = nil
	assert.ErrorContains(s, sqldb.Load(s.Context(), &keyless, s.db, nil, sqldb.Upsert()), "set key=")
	assert.ErrorContains(s, sqldb.Load(s.Context(), VisitorTable, sqldb.Pool(s.pool, nil), nil), "the dialect must be")
}

func TestCheckRefusesViewsAndComputedColumns(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE VIEW visitors AS SELECT 'a' AS "user", 1 AS clicks`)
		require.ErrorContains(s, s.checkError(sqldb.Append()), "it is a view")

		s.exec(`DROP VIEW visitors`, `CREATE TABLE visitors ("user" text, clicks bigint GENERATED ALWAYS AS (length("user")) STORED)`)
		require.ErrorContains(s, s.checkError(), `column "clicks" (field Clicks) is filled by the database`)

		s.exec(`DROP TABLE visitors`, `CREATE TABLE visitors ("user" text, clicks bigint, twice bigint GENERATED ALWAYS AS (2 * clicks) STORED)`)
		require.NoError(s, s.load([]Visitor{bob}))
		require.Equal(s, []string{"4"}, s.column(`SELECT twice FROM visitors`))
	})
}

func TestCheckReportsPrivileges(t *testing.T) {
	on(t, servers, func(s *site) {
		s.createVisitors()
		guest := s.server
		guest.User = "guest_" + guest.Name
		s.exec("CREATE USER "+guest.User+s.pick(" PASSWORD '", " IDENTIFIED BY '", "")+guest.Password+"'", "GRANT SELECT ON visitors TO "+guest.User)
		if s.system == onPostgres {
			s.exec("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
		}
		s.db = database(guest.URL())

		err := s.checkError(sqldb.Replace(), sqldb.Batch("a"))
		assert.ErrorContains(s, err, `lacks the INSERT privilege for "visitors"`)
		assert.ErrorContains(s, err, `lacks the DELETE privilege for "visitors"`)
		assert.ErrorContains(s, err, `lacks the CREATE privilege for "reducegen_batches"`)
		assert.ErrorContains(s, s.checkError(sqldb.Upsert()), "lacks the UPDATE privilege")
		assert.ErrorContains(s, sqldb.Load(s.Context(), TotalTable, s.db, nil), `lacks the CREATE privilege for "totals"`)

		s.exec("GRANT INSERT, DELETE ON visitors TO " + guest.User)
		for range 2 { // a replace keeps the grants
			require.NoError(s, s.load([]Visitor{ann}, sqldb.Replace()))
		}
		if s.system == onMySQL {
			s.exec("GRANT SELECT, INSERT, CREATE ON " + guest.Name + ".* TO " + guest.User)
			require.NoError(s, s.load([]Visitor{ann}, sqldb.Replace(), sqldb.Batch("a")))
			assert.Regexp(s, "(?s)2 problems.*ALTER.*DROP", sqldb.Load(s.Context(), TotalTable, s.db, nil))
			_, err = sqldb.Insert(VisitorTable, s.db, sqldb.Append()).Check(s.Context(), true)
			assert.ErrorContains(s, err, "lacks the DROP privilege")
		} else {
			s.exec("ALTER TABLE visitors ADD id serial")
			require.ErrorContains(s, s.checkError(sqldb.Append()), `lacks the USAGE privilege for the sequence "visitors_id_seq"`)
			s.exec("GRANT USAGE ON visitors_id_seq TO " + guest.User)
			require.NoError(s, s.load([]Visitor{bob}, sqldb.Append()))
		}
	})
}

func TestCheckRefusesAReadOnlyDatabase(t *testing.T) {
	on(t, servers, func(s *site) {
		s.server.Params = s.pick("default_transaction_read_only=on", "transaction_read_only=1", "")
		if s.dialect == sqlgen.MariaDB {
			s.server.Params = "tx_read_only=1"
		}
		s.db = database(s.server.URL())
		require.ErrorContains(s, s.checkError(), "read-only here")
	})
}

func TestTableAlteredAfterTheCheck(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors()
		err := sqldb.Load(s.Context(), VisitorTable, s.db, then([]Visitor{ann}, func() {
			s.exec(`DROP TABLE visitors`, `CREATE TABLE visitors ("user" text, clicks double precision)`)
		}))
		require.ErrorContains(s, err, "altered while the job ran")
		require.Empty(s, s.visitors())
	})
}

func TestTriggerThatDropsRows(t *testing.T) {
	on(t, []string{onPostgres, onSQLite}, func(s *site) { // MySQL's cannot
		s.createVisitors(ann)
		if s.system == onPostgres {
			s.exec(`CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'`)
		}
		skip := s.pick("EXECUTE FUNCTION skip()", "", "BEGIN SELECT RAISE(IGNORE); END")
		s.exec(`CREATE TRIGGER drops BEFORE INSERT ON visitors FOR EACH ROW WHEN (new.clicks = 2) `+skip,
			`CREATE TRIGGER keeps BEFORE DELETE ON visitors FOR EACH ROW `+skip)
		require.ErrorContains(s, s.load([]Visitor{bob, cat}, sqldb.Append()), "stored 1 of 2 rows")
		require.ErrorContains(s, s.load([]Visitor{bob, cat}, sqldb.Upsert()), "stored 1 of 2 rows")
		require.ErrorContains(s, s.load([]Visitor{cat}, sqldb.Replace()), "rows remain after DELETE")
		require.Equal(s, []Visitor{ann}, s.visitors())
	})
}

func renamed(schema, table, key, other string) *codec.Table[Visitor] {
	t := *VisitorTable
	t.Schema, t.Name, t.Key, t.Columns = schema, table, []string{key}, slices.Clone(t.Columns)
	t.Columns[0].Name, t.Columns[1].Name = key, other
	return &t
}

func TestHostileNamesAndValues(t *testing.T) {
	rows := []Visitor{{"", 0}, {"$1 ? \\ \\. \\N \t\r\n", 1}, {"'); DROP TABLE canary; --", 2}, {"A", 3}, {"a", 4}, {"a ", 5}, {"é\U0001F600", 6}}
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE TABLE canary (n integer)`)
		for _, name := range []string{"select", "a\"; DROP TABLE canary; --", "a`b'c\\", "Mixed Case.é", "?$1%s_/*"} {
			table := renamed("", name, name, "?"+name)
			for i, mode := range []sqldb.Option{sqldb.Append(), sqldb.Upsert(), sqldb.Replace()} {
				require.NoError(s, sqldb.Load(s.Context(), table, s.db, slices.Values(rows), mode, sqldb.Batch(rows[i+1].User)), name)
			}
			require.NoError(s, sqldb.Load(s.Context(), table, s.db, slices.Values(rows[2:3]), sqldb.ReplaceWhere(name, rows[2].User)), name)
			require.Equal(s, rows, read(s, table), name)
		}
		require.Contains(s, s.tables(), "canary")
	})
}

func TestNamesThatWouldBeCut(t *testing.T) {
	on(t, servers, func(s *site) {
		long := strings.Repeat("n", 65)
		require.ErrorContains(s, sqldb.Load(s.Context(), renamed("", long, "a", "b"), s.db, nil), "is longer than")
		require.ErrorContains(s, sqldb.Load(s.Context(), renamed("", "t", long, "b"), s.db, nil), "is longer than")
		require.NoError(s, sqldb.Load(s.Context(), renamed("", long[:63], long[:63], "b"), s.db, slices.Values([]Visitor{ann})))
	})
}

func TestQualifiedNames(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.ErrorContains(s, sqldb.Load(s.Context(), renamed("nowhere", "t", "a", "b"), s.db, nil), "its schema does not exist")
		table := renamed("main", "t", "a", "b")
		if s.system != onSQLite {
			table.Schema = "other " + s.server.Name
			s.exec(`CREATE SCHEMA "` + table.Schema + `"`)
		}
		require.NoError(s, sqldb.Load(s.Context(), table, s.db, slices.Values([]Visitor{ann}), sqldb.Batch("a")))
		require.Equal(s, []Visitor{ann}, read(s, table))
		require.Equal(s, []string{"a"}, s.column(`SELECT batch_id FROM "`+table.Schema+`".reducegen_batches`))
	})
}

func TestColumnsInAnotherOrderAndCase(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE TABLE visitors (CLICKS integer, extra text, ` + s.pick(`"user"`, `"USER"`, `"USER"`) + ` varchar(9) PRIMARY KEY)`)
		require.NoError(s, s.load([]Visitor{ann}))
		require.NoError(s, s.load([]Visitor{ann, bob}, sqldb.Upsert()))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
	})
}
