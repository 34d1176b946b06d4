package reduce

import (
	"iter"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// A smaller group is never worth naming as a job's largest.
const notableGroup = 1000

// A grouper decodes the groups of one key range.
type grouper[K, T any] struct {
	name   string
	key    *codec.Key[K, T]
	worker *plan.Worker
	groups *shuffle.Groups

	// current numbers the group in hand, and is 0 between groups.
	current, count int64
	groupKey       K
	first, other   T
	firstIsFresh   bool
}

func newGrouper[K, T any](name string, w *plan.Worker, key *codec.Key[K, T], s *shuffle.Shuffle, keys shuffle.Range) *grouper[K, T] {
	return &grouper[K, T]{name: name, key: key, worker: w, groups: s.Groups(w.Context, keys, w.Advance)}
}

func (g *grouper[K, T]) place() string { return placeOfKey(g.name, g.groupKey) }

// next moves to the next group. At the end, err says whether that is a failure.
func (g *grouper[K, T]) next() bool {
	g.finish()
	if !g.groups.Next() || !g.decode(g.groups.Held()[0], &g.first) {
		return false
	}
	g.count++
	g.current, g.groupKey, g.firstIsFresh = g.count, g.key.Group(&g.first), true
	return true
}

// finish counts the group in hand, and makes its values useless.
func (g *grouper[K, T]) finish() {
	if g.current == 0 {
		return
	}
	g.current = 0
	size, counts := g.groups.Finish(), &g.worker.Counts
	counts.Of[plan.ReduceInputRecords] += size
	if size >= notableGroup && size > counts.Largest.Records {
		counts.Largest = plan.Group{Place: g.place(), Records: size}
	}
}

func (g *grouper[K, T]) err() error {
	if err := g.groups.Err(); err != nil {
		return g.worker.Placeless(err)
	}
	return g.worker.Context.Err()
}

func (g *grouper[K, T]) decode(r shuffle.Record, v *T) bool {
	err := g.key.Decode(r.Key(), r.Value(), v)
	if err != nil {
		g.worker.Fail(err)
	}
	return err == nil
}

// values returns the records of the group in hand. Each group gets a function of
// its own, so that one kept too long cannot yield the records of another.
func (g *grouper[K, T]) values() iter.Seq[T] {
	group := g.current
	return func(yield func(T) bool) { g.each(group, yield) }
}

func (g *grouper[K, T]) each(group int64, yield func(T) bool) {
	g.mustHold(group)
	held := g.groups.Held()
	if g.firstIsFresh { // only once: the caller may change what it points to
		g.firstIsFresh, held = false, held[1:]
		if !yield(g.first) {
			return
		}
	}
	pass := func(r shuffle.Record) bool {
		g.mustHold(group)
		return !g.worker.Stopped() && g.decode(r, &g.other) && yield(g.other)
	}
	for _, r := range held {
		if !pass(r) {
			return
		}
	}
	g.mustHold(group)
	g.groups.Rest(pass)
}

func (g *grouper[K, T]) mustHold(group int64) {
	if g.current != group {
		panic("reduce: the values of a group were used after the job had moved on from it; to keep them, use slices.Collect")
	}
}

// close is deferred, so that values kept past the range are caught too.
func (g *grouper[K, T]) close() { g.current = 0 }
