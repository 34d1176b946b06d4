package reduce_test

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reduce/internal/fixture"
)

func TestCombineKeepsTheFirstOfEachGroup(t *testing.T) {
	for _, names := range []int{1, 500, 30_000, 90_000} { // from always paying to never
		for _, memory := range []int64{256 << 10, 64 << 20} {
			t.Run(fmt.Sprint(names, memory), func(t *testing.T) {
				records := tallies(90_000, names)
				want := slices.Clone(records[:names])
				for i := range want {
					want[i].Count = len(records) / names
				}
				slices.SortFunc(want, func(a, b Tally) int { return strings.Compare(a.Name, b.Name) })

				got, counters := run(t, reduce.Combine(from(records), fixture.TallyByName, addTally), reduce.Memory(memory), reduce.Workers(3))
				require.True(t, slices.Equal(want, got))
				assert.EqualValues(t, len(records), counters.CombineInputRecords)
				assert.Equal(t, counters.CombineOutputRecords, counters.ReduceInputRecords)
				if names == 500 && memory > 1<<20 {
					assert.Less(t, counters.CombineOutputRecords, int64(len(records)/10))
				}
			})
		}
	}
}

func TestCombineLooksAhead(t *testing.T) {
	sorted := func(groups int) int64 {
		r, records := rand.New(rand.NewPCG(1, 2)), make([]Tally, 400_000)
		for i := range records {
			records[i].Name = strconv.Itoa(r.IntN(groups))
		}
		_, counters := run(t, reduce.Combine(from(records), fixture.TallyByName, addTally), reduce.Workers(1), reduce.Memory(1<<30))
		return counters.CombineOutputRecords
	}
	assert.LessOrEqual(t, sorted(50_000), int64(50_000), "the first records are mostly new, but the table will fill")
	assert.Greater(t, sorted(400_000), int64(390_000), "too few records a group to pay for the table")
}

func TestAShuffleCopiesWhatItIsGiven(t *testing.T) {
	reusing := reduce.Map(from([]string{"abc"}), func(t *reduce.Task[Row], letters string) error {
		scratch := make([]byte, 1)
		for i := range letters {
			scratch[0] = letters[i]
			t.Emit(Row{Data: scratch})
		}
		return nil
	})
	got, _ := run(t, reduce.Combine(reusing, fixture.RowByName, func(into *Row, from Row) error {
		into.Data = append(into.Data, from.Data...)
		return nil
	}))
	assert.Equal(t, "abc", string(got[0].Data))
}

func TestAGroupLargerThanMemoryCanBeReadTwiceAndKept(t *testing.T) {
	records := tallies(60_000, 2)
	twice := reduce.By(from(records), fixture.TallyByName, func(task *reduce.Task[Tally], _ string, values iter.Seq[Tally]) error {
		first, second := slices.Collect(values), slices.Collect(values)
		assert.True(t, slices.Equal(first, second))
		assert.True(t, slices.IsSortedFunc(first, func(a, b Tally) int { return a.First - b.First }))
		task.Emit(Tally{Name: first[0].Name, Count: len(first)})
		task.Count("passes", 2)
		return nil
	})
	got, counters := run(t, twice, reduce.Memory(128<<10))
	assert.Equal(t, []Tally{{Name: "n000000", Count: 30_000}, {Name: "n000001", Count: 30_000}}, got)
	assert.Greater(t, counters.SpilledRecords, int64(50_000))
	assert.Contains(t, counters.LargestGroup, `By(Tally.ByName): key "n00000`)

	counters.SpilledRecords, counters.LargestGroup = 0, ""
	assert.Equal(t, reduce.Counters{
		InputRecords: 60_000, BytesRead: 60_000, Groups: 2, ReduceInputRecords: 60_000, ReduceOutputRecords: 2, OutputRecords: 2,
		LargestGroupRecords: 30_000, User: map[string]int64{"passes": 4},
	}, counters)
}

func TestGroupsCutsTheSameRangesWhateverTheResources(t *testing.T) {
	sizes := func(records []Tally, tasks int, opts ...reduce.Option) []int {
		got, _ := run(t, reduce.Groups(from(records), fixture.TallyByName, tasks, func(t *reduce.Task[int], groups iter.Seq2[string, iter.Seq[Tally]]) error {
			n := 0
			for range groups {
				n++
			}
			t.Emit(n)
			return nil
		}), opts...)
		return got
	}
	records := tallies(20_000, 10_000)
	want := sizes(records, 4, reduce.Workers(1))
	assert.InEpsilonSlice(t, []int{2500, 2500, 2500, 2500}, want, 0.2)
	assert.Equal(t, want, sizes(records, 4, reduce.Workers(5), reduce.Memory(64<<10)))
	assert.Equal(t, []int{10_000}, sizes(records, 1))
	assert.Equal(t, []int{0, 0, 1}, sizes(records[:1], 3))
	assert.Equal(t, []int{0, 0, 0}, sizes(nil, 3))
}

func TestALargeResultIsWrittenInParallelParts(t *testing.T) {
	rows := make([]Row, 400)
	for i := range rows {
		rows[i] = Row{N: i * 7 % len(rows), Data: make([]byte, 100_000)}
	}
	out := &memory[Row]{terms: reduce.Terms{Parallel: true}}
	_, err := reduce.Run(t.Context(), reduce.Sort(from(rows), fixture.RowByN), out, reduce.Workers(2))
	require.NoError(t, err)
	assert.Greater(t, len(out.committed), 4)
	got := slices.Concat(out.committed...)
	require.Len(t, got, len(rows))
	for i, row := range got {
		require.Equal(t, i, row.N)
	}
}

func TestAnOutputCanChooseItsParts(t *testing.T) {
	records := tallies(5000, 5000)
	out := &memory[Tally]{partition: &reduce.Partition[Tally]{Parts: 4, Of: func(v Tally) int { return v.First % 3 }, Record: fixture.TallyRecord}}
	_, err := reduce.Run(t.Context(), from(records), out)
	require.NoError(t, err)
	require.Len(t, out.committed, 4)
	for part, got := range out.committed {
		assert.True(t, slices.Equal(slices.DeleteFunc(slices.Clone(records), func(v Tally) bool { return v.First%3 != part }), got))
	}
}

func TestProgressCoversEachStage(t *testing.T) {
	last := map[string]reduce.Progress{}
	run(t, reduce.Sort(from(tallies(3000, 3000)), fixture.TallyByName), reduce.OnProgress(func(p reduce.Progress) { last[p.Name] = p }))
	assert.Equal(t, reduce.Progress{Stage: 1, Stages: 2, Name: "Sort(Tally.ByName)", Done: 3000, Total: 3000}, last["Sort(Tally.ByName)"])
	assert.Equal(t, 2, last["output"].Stage)
	assert.InEpsilon(t, last["output"].Total, last["output"].Done, 0.05)
}
