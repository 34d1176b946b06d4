package reducetest

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A Destination is a place for a result, such as a directory or a table.
type Destination[T any] struct {
	// Output returns an output to the place. It is called once for each job, and
	// for each process of a pretended cluster.
	Output func() reduce.Output[T]
	// Read returns what a reader finds there now, in order: no records if the
	// place does not exist. It is nil if the output keeps nothing.
	Read func() []T
	// Streams says that the output cannot take records back, as standard output cannot.
	Streams bool
	// Overwrites says that a second job may replace the result, or add to it.
	Overwrites bool
}

// CheckOutput fails the test unless an output keeps the contract of
// [reduce.Output]: it stores every record once and in order, shows nothing
// before the commit, survives an abort, and makes good on its [reduce.Terms].
//
// Each check calls fresh for an empty destination. There must be at least two
// samples, all different, and in the order that Read would give them.
func CheckOutput[T any](t testing.TB, samples []T, fresh func() Destination[T]) {
	t.Helper()
	if len(samples) < 2 {
		t.Fatal("CheckOutput needs at least two samples")
		return
	}
	for _, check := range []struct {
		name string
		run  func(trial[T]) error
	}{
		{"a job", trial[T].job},
		{"a job with no records", trial[T].emptyJob},
		{"a second job", trial[T].secondJob},
		{"an abort before any attempt", trial[T].earlyAbort},
		{"an abort after an attempt", trial[T].lateAbort},
		{"a cancelled attempt", trial[T].cancelledAttempt},
		{"parts in parallel", trial[T].parallelParts},
		{"rival attempts on a cluster", trial[T].rivalAttempts},
	} {
		if err := check.run(trial[T]{fresh(), t.Context(), samples}); err != nil {
			t.Error(check.name + ": " + err.Error())
		}
	}
}

// A trial is one check on a destination of its own.
type trial[T any] struct {
	Destination[T]
	ctx     context.Context
	samples []T
}

func (t trial[T]) job() error {
	if err := t.run(t.samples); err != nil {
		return err
	}
	return t.expect("after the commit", t.samples)
}

func (t trial[T]) emptyJob() error {
	if err := t.run(nil); err != nil {
		return err
	}
	return t.expect("after the commit", nil)
}

func (t trial[T]) secondJob() error {
	if err := t.run(t.samples[1:]); err != nil || t.Streams || t.Read == nil {
		return err
	}
	out := t.Output()
	terms, err := out.Check(t.ctx, false)
	if err == nil {
		_, err = attempt(t.ctx, out, terms.Token, 0, 0, t.samples[:1])
		if err = errors.Join(err, out.Abort(t.ctx, terms.Token)); err != nil {
			return err
		}
		if !t.Overwrites {
			return errors.New("a destination that holds a result passes Check")
		}
	}
	return t.expect("after it failed", t.samples[1:])
}

func (t trial[T]) earlyAbort() error {
	return t.abortAfter(func(reduce.Output[T], []byte) error { return nil })
}

func (t trial[T]) lateAbort() error {
	return t.abortAfter(func(out reduce.Output[T], token []byte) error {
		_, err := attempt(t.ctx, out, token, 0, 0, t.samples)
		return err
	})
}

func (t trial[T]) cancelledAttempt() error {
	return t.abortAfter(func(out reduce.Output[T], token []byte) error {
		ctx, cancel := context.WithCancel(t.ctx)
		defer cancel()
		w, err := out.Open(ctx, token, 0, 0)
		if err != nil {
			return fmt.Errorf("in Open: %w", err)
		}
		err = w.Write(t.samples[0])
		cancel()
		_, _ = w.Close() // it may fail now
		return err
	})
}

// abortAfter gives up on a job after some work, and then runs it again.
func (t trial[T]) abortAfter(work func(out reduce.Output[T], token []byte) error) error {
	out := t.Output()
	terms, err := out.Check(t.ctx, false)
	if err != nil {
		return fmt.Errorf("in Check: %w", err)
	}
	err = errors.Join(work(out, terms.Token), t.expectNothing("before the commit"))
	if abortErr := out.Abort(t.ctx, terms.Token); abortErr != nil {
		return fmt.Errorf("in Abort: %w", abortErr)
	}
	if err != nil || t.Streams {
		return err
	}
	if err := t.expectNothing("after the abort"); err != nil {
		return err
	}
	if err := t.job(); err != nil {
		return fmt.Errorf("running it again: %w", err)
	}
	return nil
}

func (t trial[T]) parallelParts() error { return t.commitParts(false, 1) }

func (t trial[T]) rivalAttempts() error { return t.commitParts(true, 3) }

// commitParts writes every attempt at every part at once. The middle attempts win, and the others hold the wrong records.
func (t trial[T]) commitParts(cluster bool, attempts int) (err error) {
	out := t.Output()
	terms, err := out.Check(t.ctx, cluster)
	if err != nil {
		return fmt.Errorf("in Check: %w", err)
	}
	if cluster && !terms.Remote {
		return out.Abort(t.ctx, terms.Token)
	}
	parts := t.deal(terms)
	receipts := make([][]byte, len(parts))
	var writers errgroup.Group
	for part, records := range slices.Backward(parts) {
		for n := range attempts {
			process := out
			if cluster {
				process = t.Output()
			}
			writers.Go(func() (err error) {
				if n == attempts/2 {
					receipts[part], err = attempt(t.ctx, process, terms.Token, part, n, records)
				} else {
					_, err = attempt(t.ctx, process, terms.Token, part, n, records[len(records)/2:])
				}
				return err
			})
		}
	}
	if err = errors.Join(writers.Wait(), t.expectNothing("before the commit")); err == nil {
		err = out.Commit(t.ctx, terms.Token, receipts)
	}
	if err != nil {
		return errors.Join(err, out.Abort(t.ctx, terms.Token))
	}
	return t.expect("after the commit", t.samples)
}

// deal cuts the samples into as many parts as the output takes, one of them empty.
func (t trial[T]) deal(terms reduce.Terms) [][]T {
	if p := t.partition(); p != nil {
		parts := make([][]T, p.Parts)
		for _, v := range t.samples {
			parts[p.Of(v)] = append(parts[p.Of(v)], v)
		}
		return parts
	}
	if half := len(t.samples) / 2; terms.Parallel {
		return [][]T{t.samples[:half], nil, t.samples[half:]}
	}
	return [][]T{t.samples}
}

func (t trial[T]) partition() *reduce.Partition[T] {
	if p, ok := t.Output().(reduce.Partitioned[T]); ok {
		return p.Partition()
	}
	return nil
}

func (t trial[T]) run(records []T) error {
	_, err := reduce.Run(t.ctx, input.Seq(slices.Values(records)), t.Output())
	return err
}

func attempt[T any](ctx context.Context, out reduce.Output[T], token []byte, part, n int, records []T) ([]byte, error) {
	w, err := out.Open(ctx, token, part, n)
	if err != nil {
		return nil, fmt.Errorf("in Open: %w", err)
	}
	for i := 0; i < len(records) && err == nil; i++ {
		err = w.Write(records[i])
	}
	receipt, closeErr := w.Close()
	return receipt, errors.Join(err, closeErr)
}

func (t trial[T]) expectNothing(when string) error {
	if t.Streams {
		return nil
	}
	return t.expect(when, nil)
}

func (t trial[T]) expect(when string, want []T) error {
	if t.Read == nil {
		return nil
	}
	if p := t.partition(); p != nil {
		want = slices.SortedStableFunc(slices.Values(want), func(a, b T) int { return p.Of(a) - p.Of(b) })
	}
	got := t.Read()
	if len(got) != len(want) {
		return fmt.Errorf("%s a reader finds %d records, not %d", when, len(got), len(want))
	}
	for i := range got {
		if !reflect.DeepEqual(got[i], want[i]) {
			return fmt.Errorf("%s record %d is %+v, not %+v", when, i, got[i], want[i])
		}
	}
	return nil
}
