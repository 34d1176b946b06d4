package reduce

import (
	"context"

	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// A Task is how a function of yours speaks to the job. It serves one goroutine,
// and only until the function that was given it returns.
type Task[O any] struct {
	worker *plan.Worker
	emit   func(*O) error
	within string // the verb, where the worker's place does not name it

	record          O
	open            bool
	emitted, before int64
}

// Emit adds v to the result. As with a send on a channel, do not change
// afterwards what v points to. If v cannot be stored the job fails: the task's
// context ends, and later records are dropped.
func (t *Task[O]) Emit(v O) {
	if !t.open {
		panic("reduce: Task.Emit used after the function that was given the task returned")
	}
	t.record = v
	t.emitted++
	if err := t.emit(&t.record); err != nil {
		t.stop(err)
	}
}

// Count adds n to a counter of your own, which [Run] returns in [Counters].
func (t *Task[O]) Count(name string, n int64) {
	if !t.open {
		panic("reduce: Task.Count used after the function that was given the task returned")
	}
	t.worker.Counts.AddUser(name, n)
}

// Context ends when the job is cancelled or has failed.
func (t *Task[O]) Context() context.Context { return t.worker.Context }

func (t *Task[O]) stop(err error) {
	t.worker.Fail(err)
	t.emit = func(*O) error { return nil }
}

// begin precedes each call of the user's function.
func (t *Task[O]) begin() { t.open, t.before = true, t.emitted }

// end follows it, and reports whether all is well. If not, settle says what becomes of the job.
func (t *Task[O]) end(err error) bool {
	t.open = false
	return err == nil && !t.worker.Stopped()
}

func (t *Task[O]) settle(err error, text func() string) error {
	if stopped := t.worker.Context.Err(); stopped != nil {
		return stopped
	}
	if isBad(err) && t.emitted == t.before {
		if err = t.worker.Reject(text(), err); err == nil {
			return nil
		}
	}
	t.blame()
	t.worker.Fail(err)
	return err
}

// unwind is deferred, to name the function that a panic came from.
func (t *Task[O]) unwind() {
	if t.open {
		t.open = false
		t.blame()
	}
}

func (t *Task[O]) blame() {
	if place := t.worker.Place; t.within != "" && place != nil {
		t.worker.Place = func() string { return place() + ": " + t.within }
	}
}
