package sqldb_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// stage checks an output for a cluster and writes each part twice, through
// outputs of their own, as other processes would. It returns the first receipts.
func stage[T any](s *site, table *codec.Table[T], parts [][]T, opts ...sqldb.Option) (out reduce.Output[T], token []byte, receipts [][]byte) {
	s.Helper()
	out = sqldb.Insert(table, s.db, opts...)
	terms, err := out.Check(s.Context(), true)
	require.NoError(s, err)
	require.True(s, terms.Parallel && terms.Remote)
	assert.NotContains(s, string(terms.Token), s.server.Password)
	receipts = make([][]byte, 2*len(parts))
	require.Empty(s, together(len(receipts), func(i int) (err error) {
		part := i % len(parts)
		receipts[i], err = attempt(s, sqldb.Insert(table, s.db, opts...), terms.Token, part, parts[part]...)
		assert.NotContains(s, string(receipts[i]), s.server.Password)
		return err
	}))
	return out, terms.Token, receipts[:len(parts)]
}

func (s *site) loadParts(parts [][]Visitor, opts ...sqldb.Option) error {
	s.Helper()
	out, token, receipts := stage(s, VisitorTable, parts, opts...)
	err := out.Commit(s.Context(), token, receipts)
	if err != nil {
		require.NoError(s, out.Abort(s.Context(), token))
	}
	return err
}

func (s *site) stagingTables() []string {
	return slices.DeleteFunc(s.tables(), func(name string) bool { return !strings.HasPrefix(name, "reducegen_stage_") })
}

func TestClusterModes(t *testing.T) {
	on(t, servers, func(s *site) {
		require.NoError(s, s.loadParts([][]Visitor{{ann}, nil, {bob}}, sqldb.Batch("a")))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
		_, err := sqldb.Insert(VisitorTable, s.db, sqldb.Batch("a")).Check(s.Context(), true)
		require.ErrorIs(s, err, reduce.ErrAlreadyDone)

		require.ErrorContains(s, s.loadParts([][]Visitor{{cat}, {ann}}, sqldb.Append()), "ann")
		require.ErrorContains(s, s.loadParts([][]Visitor{nil}, sqldb.Replace()), "the result is empty")
		require.Equal(s, []Visitor{ann, bob}, s.visitors())

		require.NoError(s, s.loadParts([][]Visitor{{{"ann", 7}, {"cat", 7}}, {{"cat", 8}, cat}}, sqldb.Upsert()))
		require.Equal(s, []Visitor{{"ann", 7}, bob, cat}, s.visitors())

		require.NoError(s, s.loadParts([][]Visitor{{ann}}, sqldb.ReplaceWhere("user", "ann")))
		require.Equal(s, []Visitor{ann, bob, cat}, s.visitors())

		rows := crowd(6000)
		require.NoError(s, s.loadParts([][]Visitor{rows[:3000], rows[3000:]}, sqldb.Replace()))
		require.Equal(s, rows, s.visitors())
		require.Empty(s, s.stagingTables())
	})
}

func TestClusterStagesEveryType(t *testing.T) {
	on(t, servers, func(s *site) {
		rows := []Everything{anything.Example(1), anything.Example(2)}
		rows[1].N = 1
		require.NoError(s, sqldb.Load(s.Context(), EverythingTable, s.db, slices.Values(rows)))
		want := read(s, EverythingTable)
		for _, reset := range []string{"DELETE FROM everything", "DROP TABLE everything"} {
			s.exec(reset)
			out, token, receipts := stage(s, EverythingTable, [][]Everything{rows}, sqldb.Upsert())
			require.NoError(s, out.Commit(s.Context(), token, receipts))
			require.Equal(s, want, read(s, EverythingTable))
		}
	})
}

func TestClusterRuns(t *testing.T) {
	on(t, servers, func(s *site) {
		out, token, receipts := stage(s, VisitorTable, [][]Visitor{{ann}}, sqldb.Batch("a"))
		require.Len(s, s.tables(), 2)
		require.NoError(s, s.loadParts([][]Visitor{{bob}}, sqldb.Batch("a")))
		require.Len(s, s.stagingTables(), 2, "a live run's tables are left alone")
		require.ErrorIs(s, out.Commit(s.Context(), token, receipts), reduce.ErrAlreadyDone)
		require.NoError(s, out.Abort(s.Context(), token))
		require.Empty(s, s.stagingTables())

		_, err := attempt(s, out, token, 0, cat) // a straggler of a run that is over
		require.NoError(s, err)
		require.Len(s, s.stagingTables(), 1)
		require.NoError(s, s.checkError(sqldb.Append()))
		require.Empty(s, s.stagingTables(), "a later run clears it")
		require.Equal(s, []Visitor{bob}, s.visitors())
	})
}

func TestClusterNoticesLostRows(t *testing.T) {
	on(t, servers, func(s *site) {
		for _, mode := range []sqldb.Option{sqldb.Append(), sqldb.Upsert()} {
			out, token, receipts := stage(s, VisitorTable, [][]Visitor{{ann, bob}}, mode)
			require.ErrorContains(s, out.Commit(s.Context(), token, [][]byte{[]byte(`{"Table":"other","Rows":1}`)}), "not from this run")
			for _, name := range s.stagingTables() {
				s.exec(`DELETE FROM ` + name + ` WHERE clicks = 1`)
			}
			require.ErrorContains(s, out.Commit(s.Context(), token, receipts), "1 of 2 rows")
			require.NoError(s, out.Abort(s.Context(), token))
			require.Empty(s, s.tables())
		}
	})
}

func TestStagingSurvivesARestart(t *testing.T) {
	on(t, onlyPostgres, func(s *site) {
		stage(s, VisitorTable, [][]Visitor{{cat}}) // a run that dies with the server
		out, token, receipts := stage(s, VisitorTable, [][]Visitor{{ann}, {bob}})
		s.restart()
		require.NoError(s, out.Commit(s.Context(), token, receipts))
		require.Equal(s, []Visitor{ann, bob}, s.visitors())
		require.Len(s, s.stagingTables(), 2)
		require.NoError(s, s.checkError(sqldb.Append()))
		require.Empty(s, s.stagingTables())
	})
}

func TestWhatIsNotRemote(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.createVisitors()
		local := []sqldb.Database{sqldb.Pool(s.pool, s.dialect), sqldb.Tx(s.begin(), s.dialect)}
		if s.system == onSQLite {
			local = append(local, s.db)
		}
		for _, db := range local {
			terms, err := sqldb.Insert(VisitorTable, db).Check(s.Context(), true)
			require.NoError(s, err)
			assert.False(s, terms.Remote || terms.Parallel, db.Name)
		}
	})
}
