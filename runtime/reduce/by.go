package reduce

import (
	"iter"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// By calls fn once for each group, with its records in key order, and yields
// what fn emits. fn may stop early, or range over the records again, however many they are.
func By[K, T, O any](in Stream[T], key *codec.Key[K, T], fn func(*Task[O], K, iter.Seq[T]) error) Stream[O] {
	name := verbName("By", key)
	input := &plan.Input{Stages: []*plan.Stage{shuffled(name, in, key, shuffle.Options{}, true)}}
	return reduced(input, func(t *Task[O], shuffles []*shuffle.Shuffle, keys shuffle.Range) error {
		g := newGrouper(name, t.worker, key, shuffles[0], keys)
		defer g.close()
		t.worker.Place = g.place
		for g.next() {
			t.worker.Counts.Of[plan.Groups]++
			t.begin()
			if err := fn(t, g.groupKey, g.values()); !t.end(err) {
				if err := t.settle(err, func() string { return describeGroup(g.values()) }); err != nil {
					return err
				}
			}
		}
		return g.err()
	})
}

// Groups calls fn once in each of tasks tasks, with a contiguous range of the
// groups, which it can range over once. That gives fn a place to set up and to
// clean up before the commit. The ranges depend on the groups alone, and some may be empty.
func Groups[K, T, O any](in Stream[T], key *codec.Key[K, T], tasks int, fn func(*Task[O], iter.Seq2[K, iter.Seq[T]]) error) Stream[O] {
	const maxTasks, samplesPerTask, maxSamples = 1 << 16, 256, 1 << 14
	name := verbName("Groups", key)
	if tasks < 1 || tasks > maxTasks {
		return invalid[O]("%s: tasks is %d, and must be from 1 to %d", name, tasks, maxTasks)
	}
	options := shuffle.Options{Sample: min(samplesPerTask*(tasks-1), max(maxSamples, tasks))}
	input := &plan.Input{
		Stages: []*plan.Stage{shuffled(name, in, key, options, true)},
		Ranges: func(s *shuffle.Shuffle) []shuffle.Range { return s.EvenGroups(tasks) },
	}
	return reduced(input, func(t *Task[O], shuffles []*shuffle.Shuffle, keys shuffle.Range) error {
		g := newGrouper(name, t.worker, key, shuffles[0], keys)
		defer g.close()
		between := func() string { return name }
		t.worker.Place = between
		taken := false
		t.begin()
		err := fn(t, func(yield func(K, iter.Seq[T]) bool) {
			if taken || !t.open {
				panic("reduce: the groups of a task can be ranged over once, before its function returns")
			}
			taken, t.worker.Place = true, g.place
			for t.Context().Err() == nil && g.next() {
				t.worker.Counts.Of[plan.Groups]++
				if !yield(g.groupKey, g.values()) {
					return // the place stays, for the error that may follow
				}
			}
			t.worker.Place = between
			t.worker.Fail(g.err())
		})
		if !t.end(err) {
			return err // never skipped, as it would take the task's other groups with it
		}
		g.finish()
		return g.err()
	})
}

// reduced returns what reduce emits for each key range of input.
func reduced[O any](input *plan.Input, reduce func(*Task[O], []*shuffle.Shuffle, shuffle.Range) error) Stream[O] {
	return Stream[O](plan.Reduce(input, func(shuffles []*shuffle.Shuffle, keys shuffle.Range) plan.Work[O] {
		return func(w *plan.Worker, emit func(*O) error) error {
			t := &Task[O]{worker: w, emit: emit}
			defer t.unwind()
			err := reduce(t, shuffles, keys)
			w.Counts.Of[plan.ReduceOutputRecords] += t.emitted
			return err
		}
	}))
}
