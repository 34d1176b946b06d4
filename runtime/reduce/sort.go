package reduce

import (
	"fmt"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Sort yields the records in key order.
func Sort[K, T any](in Stream[T], key *codec.Key[K, T]) Stream[T] {
	return sorted(verbName("Sort", key), in, key, shuffle.Options{}, nil)
}

// Top yields the first n records of [Sort], without sorting the rest.
func Top[K, T any](in Stream[T], key *codec.Key[K, T], n int) Stream[T] {
	name := verbName("Top", key)
	switch {
	case n < 0:
		return invalid[T]("%s: n is %d, and cannot be negative", name, n)
	case n == 0:
		return Concat[T]()
	}
	return sorted(name, in, key, shuffle.Options{Top: n}, func(*shuffle.Shuffle) []shuffle.Range { return shuffle.Between(nil) })
}

func sorted[K, T any](name string, in Stream[T], key *codec.Key[K, T], options shuffle.Options, ranges func(*shuffle.Shuffle) []shuffle.Range) Stream[T] {
	// Each record is a group of its own, so even one key can be shared among workers.
	input := &plan.Input{Stages: []*plan.Stage{shuffled(name, in, key, options, false)}, Ranges: ranges}
	return Stream[T](plan.Reduce(input, func(shuffles []*shuffle.Shuffle, keys shuffle.Range) plan.Work[T] {
		return func(w *plan.Worker, emit func(*T) error) error {
			var v T
			var n int64
			w.Place = func() string { return placeOfKey(name, key.Group(&v)) }
			m := shuffles[0].Merge(w.Context, keys, w.Advance)
			for ; (options.Top == 0 || n < int64(options.Top)) && m.Next(); n++ {
				r := m.Record()
				if err := key.Decode(r.Key(), r.Value(), &v); err != nil {
					return err
				}
				if err := emit(&v); err != nil {
					return err
				}
			}
			w.Counts.Of[plan.ReduceInputRecords] += n
			w.Counts.Of[plan.ReduceOutputRecords] += n
			return w.Placeless(m.Err())
		}
	}))
}

// shuffled returns the stage that sorts a stream by key.
func shuffled[K, T any](name string, in Stream[T], key *codec.Key[K, T], options shuffle.Options, grouped bool) *plan.Stage {
	return plan.NewStage(name, plan.Stream[T](in), options, func(w *plan.Worker, sorter *shuffle.Sorter) plan.Sink[T] {
		return plan.Sink[T]{Add: encoder(w, key, sorter, &w.Rank, grouped)}
	})
}

// encoder returns a function that adds a record to sorter, with the rank of the moment.
func encoder[K, T any](w *plan.Worker, key *codec.Key[K, T], sorter *shuffle.Sorter, rank *[]byte, grouped bool) func(*T) error {
	return func(v *T) error {
		buf, groupEnd := key.AppendKey(sorter.Next(), v)
		buf = append(buf, *rank...)
		keyEnd := len(buf)
		if !grouped {
			groupEnd = keyEnd
		}
		buf, err := key.AppendValue(buf, v)
		if err != nil {
			return err
		}
		return w.Placeless(sorter.Add(buf, groupEnd, keyEnd))
	}
}

func verbName[K, T any](verb string, key *codec.Key[K, T]) string { return verb + "(" + key.Name + ")" }

func invalid[T any](format string, args ...any) Stream[T] {
	return Stream[T](plan.Invalid[T](fmt.Errorf(format, args...)))
}
