package sqldb_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

var (
	ann = Visitor{"ann", 1}
	bob = Visitor{"bob", 2}
	cat = Visitor{"cat", 3}
)

func TestModes(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors()
		require.Empty(s, s.visitors())
		require.NoError(s, s.load([]Visitor{ann}), "an empty table is loaded")
		require.ErrorContains(s, s.checkError(), "already has rows; choose append, replace or upsert")

		require.NoError(s, s.load([]Visitor{bob}, sqldb.Append()))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())

		require.NoError(s, s.load([]Visitor{{"bob", 9}, cat, ann}, sqldb.Upsert()))
		require.Equal(s, []Visitor{ann, {"bob", 9}, cat}, s.visitors())

		require.NoError(s, s.load([]Visitor{bob}, sqldb.Replace()))
		require.ErrorContains(s, s.load(nil, sqldb.Replace()), "the result is empty and would replace 1 rows")
		require.Equal(s, []Visitor{bob}, s.visitors())

		require.NoError(s, s.load(nil, sqldb.Replace(), sqldb.AllowEmpty()))
		require.Empty(s, s.visitors())
		require.Equal(s, []string{"visitors"}, s.tables())
	})
}

func TestDuplicateKeyIsNamed(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.ErrorContains(s, s.load([]Visitor{ann, bob, cat, bob}), "bob")
		require.Empty(s, s.tables())
		s.createVisitors(cat)
		require.ErrorContains(s, s.load([]Visitor{ann, bob, cat}, sqldb.Append()), "cat")
		require.Equal(s, []Visitor{cat}, s.visitors())
	})
}

func TestRowThatBreaksAConstraintIsNamed(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE TABLE visitors ("user" text, clicks bigint CHECK (clicks <> 2))`)
		require.ErrorContains(s, s.load([]Visitor{ann, bob, cat}), "bob")
		require.Empty(s, s.visitors())
	})
}

func TestUpsertMeetsAKeyTwice(t *testing.T) {
	on(t, everywhere, func(s *site) {
		want := crowd(5000)
		rows := append([]Visitor{{want[0].User, -1}, {want[0].User, -2}, {want[4999].User, -3}}, want...)
		for range 2 { // into a missing table, and over its rows
			require.NoError(s, s.load(rows, sqldb.Upsert()))
			require.Equal(s, want, s.visitors())
		}
	})
}

func TestReplaceWhere(t *testing.T) {
	day := func(d int) time.Time { return time.Date(2024, 3, d, 0, 0, 0, 0, time.UTC) }
	on(t, everywhere, func(s *site) {
		load := func(scope sqldb.Option, rows ...Total) error {
			return sqldb.Load(s.Context(), TotalTable, s.db, slices.Values(rows), scope)
		}
		require.NoError(s, load(sqldb.ReplaceWhere("day", day(1)), Total{day(1), "eu", 1}))
		require.NoError(s, load(sqldb.ReplaceWhere("day", day(2)), Total{day(2), "eu", 2}, Total{day(2), "us", 3}))
		require.NoError(s, load(sqldb.ReplaceWhere("day", day(2)), Total{day(2), "EU", 4}))
		require.NoError(s, load(sqldb.ReplaceWhere("region", "eu"), Total{day(1), "eu", 5}))

		require.ErrorContains(s, load(sqldb.ReplaceWhere("day", day(2)), Total{day(2), "us", 6}, Total{day(3), "us", 7}),
			`row (day=2024-03-03, region="us"): column "day": 2024-03-03 is outside the replace`)
		require.ErrorContains(s, load(sqldb.ReplaceWhere("day", day(2))), "the result is empty")
		require.ErrorContains(s, load(sqldb.ReplaceWhere("dy", day(2))), `"dy" is not a column`)
		require.ErrorContains(s, load(sqldb.ReplaceWhere("day", 5)), "not of the column's type")
		require.Equal(s, []Total{{day(1), "eu", 5}, {day(2), "EU", 4}}, read(s, TotalTable))
	})
}

func TestReplaceKeepsViewsAndReferences(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors(ann)
		s.exec(`CREATE VIEW busy AS SELECT clicks FROM visitors`)
		require.NoError(s, s.load([]Visitor{bob}, sqldb.Replace()))
		require.Equal(s, []string{"2"}, s.column(`SELECT clicks FROM busy`))

		s.exec(`CREATE UNIQUE INDEX by_clicks ON visitors (clicks)`,
			`CREATE TABLE notes (n bigint, FOREIGN KEY (n) REFERENCES visitors (clicks))`, `INSERT INTO notes VALUES (2)`)
		require.Error(s, s.load([]Visitor{ann}, sqldb.Replace()), "it would orphan a note")

		s.exec(`CREATE TABLE orders (n bigint, FOREIGN KEY (n) REFERENCES visitors (clicks) ON DELETE CASCADE)`)
		require.ErrorContains(s, s.checkError(sqldb.Replace()), `would cascade to the rows of ["orders"]`)
		require.Equal(s, []Visitor{bob}, s.visitors())
	})
}

// race starts loads that have all passed their check before any writes.
func race(s *site, n int, opts ...sqldb.Option) []error {
	var checked sync.WaitGroup
	checked.Add(n)
	return together(n, func(i int) error {
		return sqldb.Load(s.Context(), VisitorTable, s.db, func(yield func(Visitor) bool) {
			checked.Done()
			checked.Wait()
			yield(member(i))
		}, opts...)
	})
}

func TestRaceForAnEmptyTable(t *testing.T) {
	on(t, everywhere, func(s *site) {
		for _, table := range []string{"missing", "empty"} {
			failures := race(s, 3)
			require.Len(s, failures, 2, table)
			for _, err := range failures {
				assert.ErrorContains(s, err, "already has rows")
			}
			require.Len(s, s.visitors(), 1)
			s.exec(`DELETE FROM visitors`)
		}
	})
}

func TestRacingReplacesDoNotMix(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.Empty(s, race(s, 3, sqldb.Replace()))
		require.Len(s, s.visitors(), 1)
	})
}

func TestRaceForABatch(t *testing.T) {
	on(t, everywhere, func(s *site) {
		for loaded, id := range []string{"into a missing table", "into one with rows"} {
			failures := race(s, 3, sqldb.Append(), sqldb.Batch(id))
			require.Len(s, failures, 2)
			for _, err := range failures {
				assert.ErrorIs(s, err, reduce.ErrAlreadyDone)
			}
			require.Len(s, s.visitors(), loaded+1)
			s.exec(`UPDATE visitors SET "user" = 'first' WHERE 0 = ` + string(rune('0'+loaded)))
		}
	})
}

func TestBatchLoadsOnce(t *testing.T) {
	on(t, everywhere, func(s *site) {
		require.Error(s, s.load([]Visitor{ann, ann}, sqldb.Batch("a")))
		require.NoError(s, s.load([]Visitor{ann}, sqldb.Batch("a")), "a failed load does not use up its id")
		err := s.checkError(sqldb.Batch("a"))
		require.ErrorIs(s, err, reduce.ErrAlreadyDone)
		require.ErrorContains(s, err, `batch "a" was already loaded`)

		require.NoError(s, s.load([]Visitor{bob}, sqldb.Append(), sqldb.Batch("A")))
		require.NoError(s, s.load(nil, sqldb.Append(), sqldb.Batch("a ")))
		require.ErrorIs(s, s.load([]Visitor{cat}, sqldb.Append(), sqldb.Batch("a ")), reduce.ErrAlreadyDone)
		require.Equal(s, []Visitor{ann, bob}, s.visitors())

		require.NoError(s, sqldb.Load(s.Context(), TotalTable, s.db, slices.Values([]Total{{}}), sqldb.Batch("a")), "an id is scoped to its table")

		s.exec(`DROP TABLE visitors`)
		s.createVisitors()
		require.NoError(s, s.load([]Visitor{cat}, sqldb.Batch("a")), "the ids went with the table")
	})
}

// The ledger as version 1 wrote it must go on working, and be what is still written.
func TestLedgerFormat(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors()
		require.NoError(s, s.load(nil, sqldb.Batch("new")))
		require.Equal(s, []string{"new"}, s.column(`SELECT batch_id FROM reducegen_batches
			WHERE table_name = 'visitors' AND length(load_id) = 16 AND loaded_at > '2020-01-01'`))

		s.exec(`DROP TABLE reducegen_batches`, `CREATE TABLE reducegen_batches (`+s.pick(
			`table_name text COLLATE "C" NOT NULL, batch_id text COLLATE "C" NOT NULL, load_id text NOT NULL,
				loaded_at timestamptz NOT NULL DEFAULT CURRENT_TIMESTAMP`,
			`table_name VARCHAR(384) NOT NULL, batch_id VARCHAR(384) NOT NULL, load_id LONGTEXT NOT NULL,
				loaded_at DATETIME(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6)`,
			`table_name TEXT NOT NULL, batch_id TEXT NOT NULL, load_id TEXT NOT NULL,
				loaded_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000000Z'))`,
		)+`, PRIMARY KEY (table_name, batch_id))`,
			`INSERT INTO reducegen_batches (table_name, batch_id, load_id) VALUES ('visitors', 'old', 'aaaaaaaaaaaaaaaa')`)
		require.ErrorIs(s, s.load([]Visitor{ann}, sqldb.Batch("old")), reduce.ErrAlreadyDone)
		require.NoError(s, s.load([]Visitor{ann}, sqldb.Batch("newer")))
	})
}
