package plan

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Worker is the state of one goroutine in one stage.
type Worker struct {
	// Context ends when any worker fails.
	Context context.Context
	Job     *Job
	Counts  Counts
	// Rank encodes the place in input order of the current work. Ending a key
	// with it keeps ties in input order, whichever worker takes which work.
	Rank []byte
	// Place, if set, names the record or the group in hand.
	Place func() string

	cancel  context.CancelCauseFunc
	stopped *atomic.Bool
}

// Stopped is a check of Context that is cheap enough for every record. It may learn of an outside cause a moment later.
func (w *Worker) Stopped() bool { return w.stopped.Load() }

var errGoexit = errors.New("a function of the job called runtime.Goexit")

// work runs fn on n workers, and returns the first failure once all have stopped.
func (j *Job) work(ctx context.Context, n int, fn func(w *Worker, i int) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	var stopped atomic.Bool
	var group, watcher sync.WaitGroup
	watcher.Go(func() {
		<-ctx.Done()
		stopped.Store(true)
	})
	defer watcher.Wait()
	defer cancel(nil)
	for i := range n {
		group.Go(func() {
			w, err := &Worker{Context: ctx, Job: j, cancel: cancel, stopped: &stopped}, errGoexit
			defer func() {
				if value := recover(); value != nil {
					err = panicError(value)
				}
				w.Fail(err)
				j.Count(w.Counts)
			}()
			err = fn(w, i)
		})
	}
	group.Wait()
	return context.Cause(ctx)
}

func panicError(value any) error {
	if err, ok := value.(error); ok {
		return fmt.Errorf("panic: %w\n\n%s", err, debug.Stack())
	}
	return fmt.Errorf("panic: %v\n\n%s", value, debug.Stack())
}

// Fail stops all workers with err at the worker's place, unless err is nil or they are stopping already.
func (w *Worker) Fail(err error) {
	if err == nil {
		return
	}
	defer w.stopped.Store(true)
	if w.Context.Err() != nil {
		return
	}
	if w.Place != nil {
		err = fmt.Errorf("%s: %w", w.Place(), err)
	}
	w.cancel(err)
}

// Placeless returns err, and leaves the record in hand out of its message: that
// record is not why a disk is full.
func (w *Worker) Placeless(err error) error {
	if err != nil {
		w.Place = nil
	}
	return err
}

// Reject skips the record in hand if the job allows that, and otherwise returns cause.
func (w *Worker) Reject(text string, cause error) error {
	if w.Job.Reject == nil {
		return cause
	}
	w.Counts.Of[SkippedRecords]++
	return w.Job.Reject(w.Place(), text, cause)
}

// Advance reports that some more bytes of the stage's input have been read.
func (w *Worker) Advance(bytes int64) {
	if w.Job.advanced.Add(bytes) > ballastAfter {
		w.Job.addBallast.Do(func() { w.Job.ballast = make([]byte, min(w.Job.Memory/8, int64(w.Job.Workers)*ballastPerWorker)) })
	}
}

// Blocks are never reused, so a job makes garbage as fast as it reads, while
// little is live. The collector would run after every few blocks, and take a
// fifth of the time. Ballast, which is never touched, spaces its cycles out
// without changing the settings of the whole process.
const ballastAfter, ballastPerWorker = 4 << 20, 24 << 20
