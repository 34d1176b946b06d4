package reduce

import (
	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/combine"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Combine yields one record for each group: its first, with all the others merged into it.
// They are merged in any order and in stages, so merge must be associative and
// commutative, which a float sum is not: sum floats in [By]. It must not change the key.
func Combine[K, T any](in Stream[T], key *codec.Key[K, T], merge func(into *T, from T) error) Stream[T] {
	name := verbName("Combine", key)
	if key.Ordered {
		return invalid[T]("%s: the key has order=, but records are combined in no order; use a key without it, or By", name)
	}
	stage := plan.NewStage(name, plan.Stream[T](in), shuffle.Options{}, func(w *plan.Worker, sorter *shuffle.Sorter) plan.Sink[T] {
		return combiningSink(name, w, sorter, key, merge)
	})
	return Stream[T](plan.Reduce(&plan.Input{Stages: []*plan.Stage{stage}}, func(shuffles []*shuffle.Shuffle, keys shuffle.Range) plan.Work[T] {
		return func(w *plan.Worker, emit func(*T) error) error {
			c := &finalCombiner[K, T]{worker: w, key: key, merge: merge, emit: emit}
			w.Place = func() string { return placeOfKey(name, key.Group(&c.into)) }
			return c.run(shuffles[0].Merge(w.Context, keys, w.Advance))
		}
	}))
}

// combiningSink merges what it can before the sort.
func combiningSink[K, T any](name string, w *plan.Worker, sorter *shuffle.Sorter, key *codec.Key[K, T], merge func(*T, T) error) plan.Sink[T] {
	const budgetShare = 5
	var rank []byte
	add := encoder(w, key, sorter, &rank, true)
	c := combine.New(combine.Config[K, T]{
		Key:    key,
		Merge:  merge,
		Memory: w.Job.Memory / int64(budgetShare*w.Job.Workers),
		Left:   w.Job.Left,
		Rank:   func() []byte { return w.Rank },
		Emit: func(v *T, first []byte) error {
			w.Counts.Of[plan.CombineOutputRecords]++
			rank = first
			return add(v)
		},
		Blame: func(v *T) { w.Place = func() string { return placeOfKey(name, key.Group(v)) } },
	})
	return plan.Sink[T]{Add: c.Adder(), Pause: c.Pause, Close: func() error {
		err := c.Close()
		w.Counts.Of[plan.CombineInputRecords] += c.Added
		return err
	}}
}

// A finalCombiner merges what is left after the sort.
type finalCombiner[K, T any] struct {
	worker *plan.Worker
	key    *codec.Key[K, T]
	merge  func(*T, T) error
	emit   func(*T) error

	into, from T
	mergedKey  []byte
}

func (c *finalCombiner[K, T]) run(m *shuffle.Merger) error {
	for more := m.Next(); more; {
		first, size := m.Record(), int64(1)
		err := c.key.Decode(first.Key(), first.Value(), &c.into)
		for more = m.Next(); more && err == nil; size++ {
			r := m.Record()
			if r.Group() != first.Group() {
				break
			}
			err = c.key.Decode(r.Key(), r.Value(), &c.from)
			if more = m.Next(); err == nil { // in between, as copying a record just written stalls
				err = c.merge(&c.into, c.from)
			}
		}
		if err == nil && m.Err() == nil {
			err = c.finish(first.Group(), size)
		}
		if err != nil {
			return err
		}
	}
	return c.worker.Placeless(m.Err())
}

func (c *finalCombiner[K, T]) finish(group string, size int64) error {
	if size > 1 {
		if c.mergedKey, _ = c.key.AppendKey(c.mergedKey[:0], &c.into); string(c.mergedKey) != group {
			return combine.ErrKeyChanged
		}
	}
	counts := &c.worker.Counts.Of
	counts[plan.Groups]++
	counts[plan.ReduceInputRecords] += size
	counts[plan.ReduceOutputRecords]++
	return c.emit(&c.into)
}
