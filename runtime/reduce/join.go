package reduce

import (
	"errors"
	"iter"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Join is a full outer join. It calls fn once for each group that either stream
// has, with the records of both, and yields what fn emits. An absent key matches
// an absent key. fn may range over either side many times, and inside the other.
func Join[K, A, B, O any](a Stream[A], ka *codec.Key[K, A], b Stream[B], kb *codec.Key[K, B],
	fn func(*Task[O], K, iter.Seq[A], iter.Seq[B]) error,
) Stream[O] {
	name := "Join(" + ka.Name + ", " + kb.Name + ")"
	if ka.Layout != kb.Layout {
		return invalid[O]("%s: the keys encode their groups differently, as %s and as %s; give both the same fields and directions",
			name, ka.Layout, kb.Layout)
	}
	input := &plan.Input{Stages: []*plan.Stage{
		shuffled(verbName("Join", ka), a, ka, shuffle.Options{}, true),
		shuffled(verbName("Join", kb), b, kb, shuffle.Options{}, true),
	}}
	return reduced(input, func(t *Task[O], shuffles []*shuffle.Shuffle, keys shuffle.Range) error {
		left, right := newGrouper(name, t.worker, ka, shuffles[0], keys), newGrouper(name, t.worker, kb, shuffles[1], keys)
		defer left.close()
		defer right.close()
		return join(t, left, right, fn)
	})
}

func join[K, A, B, O any](t *Task[O], left *grouper[K, A], right *grouper[K, B], fn func(*Task[O], K, iter.Seq[A], iter.Seq[B]) error) error {
	var key K
	t.worker.Place = func() string { return placeOfKey(left.name, key) }
	noA, noB := func(func(A) bool) {}, func(func(B) bool) {}
	moreA, moreB := left.next(), right.next()
	for (moreA || moreB) && left.groups.Err() == nil && right.groups.Err() == nil {
		hasA := moreA && (!moreB || left.groups.Group() <= right.groups.Group())
		hasB := moreB && (!hasA || left.groups.Group() == right.groups.Group())
		as, bs := noA, noB
		if hasB {
			key, bs = right.groupKey, right.values()
		}
		if hasA {
			key, as = left.groupKey, left.values()
		}
		t.worker.Counts.Of[plan.Groups]++
		t.begin()
		if err := fn(t, key, as, bs); !t.end(err) {
			if err := t.settle(err, func() string { return describeGroup(as) + describeGroup(bs) }); err != nil {
				return err
			}
		}
		if hasA {
			moreA = left.next()
		}
		if hasB {
			moreB = right.next()
		}
	}
	return errors.Join(left.err(), right.err())
}
