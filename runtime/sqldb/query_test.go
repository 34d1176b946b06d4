package sqldb_test

import (
	"errors"
	"iter"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

func drain[T any](s *site, in reduce.Stream[T], opts ...reduce.Option) (all []T, err error) {
	_, err = reduce.Run(s.Context(), in, output.Each(func(v T) error {
		all = append(all, v)
		return nil
	}), opts...)
	return all, err
}

func collect[T any](s *site, in reduce.Stream[T]) []T {
	s.Helper()
	all, err := drain(s, in)
	require.NoError(s, err)
	return all
}

func TestQuery(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors(ann, bob, cat)
		query := func(sql string, args ...any) reduce.Stream[Visitor] {
			return sqldb.Query(VisitorTable, s.db, s.requote(sql), args...)
		}
		assert.Equal(s, []Visitor{{"all", 5}},
			collect(s, query(`SELECT sum(clicks) AS clicks, 0 AS extra, 'all' AS "USER" FROM visitors WHERE clicks > `+s.pick("$1", "?", "?"), 1)))

		_, err := drain(s, query(`SELECT clicks FROM visitors`))
		assert.ErrorContains(s, err, `field User needs just one column "user"`)
		_, err = drain(s, query(`SELECT * FROM nowhere`))
		assert.ErrorContains(s, err, "nowhere")

		holed := query(`SELECT "user", nullif(clicks, 2) AS clicks FROM visitors ORDER BY 1`)
		_, err = drain(s, holed)
		assert.ErrorContains(s, err, `row 2: column "clicks": NULL needs an optional field`)
		rest, err := drain(s, holed, reduce.SkipBad(1, s.TempDir()+"/rejects"))
		require.NoError(s, err)
		assert.Equal(s, []Visitor{ann, cat}, rest)
	})
}

func TestReadAndWriteOneTable(t *testing.T) {
	double := func(t *reduce.Task[Visitor], v Visitor) error {
		t.Emit(Visitor{v.User, 2 * v.Clicks})
		return nil
	}
	on(t, everywhere, func(s *site) {
		s.exec(s.dialect.Create(sqldb.Describe(VisitorTable))) // so that SQLite's file is not in WAL mode
		want := crowd(3 * flowing)
		s.createVisitors(want...)
		streamed := reduce.Map(sqldb.Select(VisitorTable, s.db), double)
		_, err := reduce.Run(s.Context(), streamed, sqldb.Insert(VisitorTable, s.db, sqldb.Replace()))
		require.NoError(s, err)
		for i := range want {
			want[i].Clicks *= 2
		}
		require.Equal(s, want, s.visitors())
	})
}

func TestPoolOfOneConnection(t *testing.T) {
	s := newSite(t, onSQLite)
	s.createVisitors(crowd(3 * flowing)...)
	s.pool.SetMaxOpenConns(1)
	db := sqldb.Pool(s.pool, s.dialect)
	in, out := sqldb.Select(VisitorTable, db), sqldb.Insert(VisitorTable, db, sqldb.Replace())
	_, err := reduce.Run(s.Context(), in, out, reduce.Workers(1))
	require.ErrorContains(s, err, "allow it two", "it would wait for ever")

	_, err = reduce.Run(s.Context(), reduce.By(in, VisitorByUser, func(t *reduce.Task[Visitor], user string, _ iter.Seq[Visitor]) error {
		if user == member(0).User {
			t.Emit(ann)
		}
		return nil
	}), out)
	require.NoError(s, err)
	require.Equal(s, []Visitor{ann}, s.visitors())
}

func TestQueryIsStreamed(t *testing.T) {
	errEnough := errors.New("enough")
	on(t, everywhere, func(s *site) {
		s.createVisitors(crowd(flowing)...)
		// A join of more tables would be no more endless, and MySQL would fill the disk with it.
		endless := sqldb.Query(VisitorTable, s.db, `SELECT a.* FROM visitors a, visitors b`)
		_, err := reduce.Run(s.Context(), endless, output.Each(func(Visitor) error { return errEnough }))
		require.ErrorIs(s, err, errEnough)
	})
}
