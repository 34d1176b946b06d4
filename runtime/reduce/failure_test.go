package reduce_test

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reduce/internal/fixture"
)

var errBoom = errors.New("boom")

func pass(t *reduce.Task[Tally], v Tally) error {
	t.Emit(v)
	return nil
}

// breaking returns a job for each kind of user function, in which trouble is called for the name "n000007".
func breaking(trouble func() error) map[string]reduce.Stream[Tally] {
	in, key := from(tallies(3000, 10)), fixture.TallyByName
	at := func(name string) error {
		if name == "n000007" {
			return trouble()
		}
		return nil
	}
	mapper := func(_ *reduce.Task[Tally], v Tally) error { return at(v.Name) }
	return map[string]reduce.Stream[Tally]{
		`record \d*3: Map\(.*breaking.func\d\)`: reduce.Map(reduce.Map(reduce.Map(in, pass), mapper), pass),
		`By\(Tally.ByName\): key "n000007"`: reduce.By(in, key, func(_ *reduce.Task[Tally], name string, _ iter.Seq[Tally]) error {
			return at(name)
		}),
		`By\(Tally.ByName\): key "n000007": Map\(.*\)`:   reduce.Map(reduce.By(in, key, countTallies), mapper),
		`Sort\(Tally.ByName\): key "n000007": Map\(.*\)`: reduce.Map(reduce.Sort(in, key), mapper),
		`Combine\(Tally.ByName\): key "n000007"`:         reduce.Combine(reduce.Map(in, pass), key, func(into *Tally, _ Tally) error { return at(into.Name) }),
		`Join\(Tally.ByName, Tally.ByName\): key "n000007"`: reduce.Join(in, key, in, key, func(_ *reduce.Task[Tally], name string, _, _ iter.Seq[Tally]) error {
			return at(name)
		}),
		`Groups\(Tally.ByName\): key "n000007"`: reduce.Groups(in, key, 2, func(_ *reduce.Task[Tally], groups iter.Seq2[string, iter.Seq[Tally]]) error {
			for name := range groups {
				if err := at(name); err != nil {
					return err
				}
			}
			return nil
		}),
	}
}

func TestAFailureNamesItsStageAndPlace(t *testing.T) {
	troubles := map[string]func() error{
		"boom$":                        func() error { return errBoom },
		"panic: boom\n\ngoroutine":     func() error { panic(errBoom) },
		"a function .* runtime.Goexit": func() error { runtime.Goexit(); return nil },
	}
	for cause, trouble := range troubles {
		for place, job := range breaking(trouble) {
			for _, workers := range []int{1, 3} {
				assert.Regexp(t, "^"+place+": "+cause, failure(t, job, reduce.Workers(workers)).Error())
			}
		}
	}
	for _, job := range breaking(troubles["boom$"]) {
		assert.ErrorIs(t, failure(t, job), errBoom)
	}
}

func TestCancellingStopsEveryVerb(t *testing.T) {
	var interrupt context.CancelCauseFunc
	for place, job := range breaking(func() error { interrupt(errBoom); return nil }) {
		ctx, cancel := context.WithCancelCause(t.Context())
		interrupt = cancel
		out := &memory[Tally]{}
		_, err := reduce.Run(ctx, job, out)
		assert.Equal(t, errBoom, err, place)
		assert.Equal(t, "abort", out.calls[len(out.calls)-1], place)
	}
}

func TestAnOutputIsAbortedAfterAnyFailure(t *testing.T) {
	for failAt, want := range map[string][]string{
		"":       {"check", "open", "close", "commit"},
		"check":  {"check"},
		"open":   {"check", "open", "abort"},
		"write":  {"check", "open", "close", "abort"},
		"close":  {"check", "open", "close", "abort"},
		"commit": {"check", "open", "close", "commit", "abort"},
	} {
		for _, cause := range []error{errBoom, reduce.ErrAlreadyDone} {
			out := &memory[Tally]{failAt: failAt, failure: cause}
			counters, err := reduce.Run(t.Context(), from(tallies(5000, 10)), out, reduce.Workers(3))
			assert.Equal(t, want, out.calls, failAt)
			assert.Equal(t, failAt != "" && errors.Is(cause, errBoom), errors.Is(err, errBoom), failAt)
			assert.Equal(t, failAt != "" && !errors.Is(cause, errBoom), counters.AlreadyDone, failAt)
		}
	}
}

func TestAWrongPlanIsRefusedBeforeTheCheck(t *testing.T) {
	rows := from([]Row{{}})
	noJoin := func(*reduce.Task[Row], string, iter.Seq[Row], iter.Seq[Row]) error { return nil }
	noGroups := func(*reduce.Task[Row], iter.Seq2[string, iter.Seq[Row]]) error { return nil }
	for want, job := range map[string]reduce.Stream[Row]{
		"Combine(Row.ByN): the key has order=": reduce.Combine(rows, fixture.RowByN, nil),
		"encode their groups differently":      reduce.Join(rows, fixture.RowByName, rows, fixture.RowByNameDown, noJoin),
		"Top(Row.ByN): n is -1":                reduce.Sort(reduce.Top(rows, fixture.RowByN, -1), fixture.RowByN),
		"Groups(Row.ByName): tasks is 0":       reduce.Groups(rows, fixture.RowByName, 0, noGroups),
	} {
		out := &memory[Row]{}
		_, err := reduce.Run(t.Context(), job, out)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, out.calls)
	}
	assert.ErrorContains(t, failure(t, rows, reduce.Workers(0)), "some workers")
	assert.ErrorContains(t, failure(t, rows, reduce.Memory(-1)), "some memory")
	assert.ErrorContains(t, failure(t, rows, reduce.TempDir(filepath.Join(t.TempDir(), "none"))), "temporary directory")
}

func TestMergeMayNotChangeTheKey(t *testing.T) {
	rename := func(into *Tally, _ Tally) error {
		into.Name = "other"
		return nil
	}
	for _, records := range [][]Tally{tallies(100, 2), tallies(100_000, 99_999)} { // before the sort, and after it
		assert.ErrorContains(t, failure(t, reduce.Combine(from(records), fixture.TallyByName, rename)), "merge changed the key")
	}
}

func TestWhatIsKeptPastItsCallPanics(t *testing.T) {
	var keptTask *reduce.Task[Tally]
	var keptValues iter.Seq[Tally]
	keep := func(peek bool) reduce.Stream[Tally] {
		keptValues = nil
		return reduce.By(from(tallies(10, 2)), fixture.TallyByName, func(t *reduce.Task[Tally], _ string, values iter.Seq[Tally]) error {
			if peek && keptValues != nil {
				count(keptValues)
			}
			keptTask, keptValues = t, values
			return nil
		})
	}
	assert.ErrorContains(t, failure(t, keep(true), reduce.Workers(1)), "values of a group were used after")

	run(t, keep(false), reduce.Workers(1))
	assert.Panics(t, func() { count(keptValues) })
	assert.Panics(t, func() { keptTask.Count("late", 1) })
	assert.PanicsWithValue(t, "reduce: Task.Emit used after the function that was given the task returned", func() { keptTask.Emit(Tally{}) })

	twice := reduce.Groups(from(tallies(10, 2)), fixture.TallyByName, 1, func(_ *reduce.Task[int], groups iter.Seq2[string, iter.Seq[Tally]]) error {
		for range 2 {
			for range groups {
				continue
			}
		}
		return nil
	})
	assert.ErrorContains(t, failure(t, twice), "can be ranged over once")
}

func TestOnlyWhatIsDeclaredBadIsSkipped(t *testing.T) {
	rejects := filepath.Join(t.TempDir(), "rejects.jsonl")
	job := func(cause error, emitFirst bool) reduce.Stream[Tally] {
		mapped := reduce.Map(from(tallies(4, 3)), func(t *reduce.Task[Tally], v Tally) error {
			if v.First == 1 && !emitFirst {
				return cause
			}
			if t.Emit(v); v.First == 1 {
				return cause
			}
			return nil
		})
		return reduce.By(mapped, fixture.TallyByName, func(t *reduce.Task[Tally], name string, values iter.Seq[Tally]) error {
			if name == "n000001" {
				return reduce.Bad(errors.New("too few"))
			}
			return countTallies(t, name, values)
		})
	}
	bad := reduce.Bad(errBoom)
	got, counters := run(t, job(bad, false), reduce.SkipBad(2, rejects))
	assert.Equal(t, []Tally{{Name: "n000000", Count: 2}}, got)
	assert.EqualValues(t, 2, counters.SkippedRecords)
	kept, err := os.ReadFile(rejects)
	require.NoError(t, err)
	assert.Equal(t, `{"place":"record 1","reason":"boom","text":"{\"Name\":\"n000002\",\"Count\":1,\"First\":1}"}
{"place":"By(Tally.ByName): key \"n000001\"","reason":"too few","text":"{\"Name\":\"n000001\",\"Count\":1,\"First\":2}\n"}
`, string(kept))

	assert.ErrorContains(t, failure(t, job(bad, false), reduce.SkipBad(1, rejects)), "too few (over the limit of 1 skipped records)")
	assert.ErrorIs(t, failure(t, job(bad, false)), errBoom)
	assert.ErrorIs(t, failure(t, job(bad, true), reduce.SkipBad(9, rejects)), errBoom)
	assert.ErrorIs(t, failure(t, job(errBoom, false), reduce.SkipBad(9, rejects)), errBoom)
}

func TestRejectsReplaceOnlyRejects(t *testing.T) {
	name := filepath.Join(t.TempDir(), "orders.csv")
	require.NoError(t, os.WriteFile(name, []byte("id\n1\n"), 0o600))
	assert.ErrorContains(t, failure(t, from(tallies(1, 1)), reduce.SkipBad(1, name)), "is not a rejects file")
	kept, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, "id\n1\n", string(kept))
}
