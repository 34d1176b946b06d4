// Package reduce sorts, groups, reduces and commits streams of records.
//
//	clicks := input.CSV(ClickRecord, "logs/*.csv")
//	visitors := reduce.By(clicks, ClickByUser, summarize)
//	counters, err := reduce.Run(ctx, visitors, sqlite.Insert(VisitorTable, "app.db"))
//
// The verbs build a plan, and [Run] carries it out within a memory budget.
// Every verb that takes a key yields in key order, ties in input order, and so
// a job has one answer whatever its memory and workers. Your functions are
// called from several goroutines, and may keep whatever they are handed.
//
// The package knows no file format, no SQL and no cluster.
package reduce

import (
	"reflect"
	"runtime"

	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// A Stream is a lazy plan that yields records. Nothing happens until [Run].
type Stream[T any] plan.Stream[T]

// Concat yields the records of each stream in turn.
func Concat[T any](in ...Stream[T]) Stream[T] {
	var all plan.Stream[T]
	for _, s := range in {
		all = plan.Concat(all, plan.Stream[T](s))
	}
	return Stream[T](all)
}

// Map calls fn for each record, and yields what it emits, in order.
func Map[T, O any](in Stream[T], fn func(*Task[O], T) error) Stream[O] {
	name := "Map(" + runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name() + ")"
	return Stream[O](plan.Transform(plan.Stream[T](in), func(work plan.Work[T]) plan.Work[O] {
		return func(w *plan.Worker, emit func(*O) error) error {
			t := &Task[O]{worker: w, emit: emit, within: name}
			defer t.unwind()
			return work(w, func(v *T) error {
				t.begin()
				if err := fn(t, *v); !t.end(err) {
					return t.settle(err, func() string { return describe(v, maxKeptText) })
				}
				return nil
			})
		}
	}))
}
