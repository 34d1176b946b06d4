package sqldb

import (
	"context"
	"iter"
	"sync"
	"time"
)

// burstTime is how long one bulk statement takes on more rows. Many short ones
// leave the server idle, and one long one would meet its statement timeout.
const burstTime = 200 * time.Millisecond

// An attempt is where the rows of one writer go.
type attempt interface {
	// start is called when the first rows arrive, if any do.
	start(ctx context.Context) (*inserter, error)
	// finish is told how many rows were sent, or why the attempt failed.
	finish(ctx context.Context, rows int64, err error) (receipt []byte, _ error)
}

// A feeder sends batches from a goroutine of its own, so that the database
// works while the next ones are made. It stays failed after its first error.
type feeder struct {
	ctx     context.Context // ends with the first error
	cancel  context.CancelCauseFunc
	explain func(error) error
	attempt attempt

	queue   chan *batch
	sending sync.WaitGroup
	rows    int64
}

func newFeeder(ctx context.Context, a attempt, explain func(error) error) *feeder {
	f := &feeder{attempt: a, explain: explain, queue: make(chan *batch, 2)}
	f.ctx, f.cancel = context.WithCancelCause(ctx)
	f.sending.Go(func() {
		if err := f.feed(); err != nil {
			_ = f.fail(err)
		}
	})
	return f
}

// fail returns the writer's first error.
func (f *feeder) fail(err error) error {
	f.cancel(f.explain(err))
	return context.Cause(f.ctx)
}

func (f *feeder) push(b *batch) error {
	select {
	case f.queue <- b:
	case <-f.ctx.Done():
	}
	return context.Cause(f.ctx)
}

func (f *feeder) feed() (err error) {
	ctx, stop := lenient(f.ctx)
	defer stop()
	var to *inserter
	for b := range f.queue {
		if f.ctx.Err() != nil {
			return nil
		}
		if to == nil {
			if to, err = f.attempt.start(ctx); err != nil {
				return err
			}
			defer to.close()
		}
		if err := to.send(ctx, f.burst(b)); err != nil {
			return err
		}
	}
	if to == nil || f.ctx.Err() != nil {
		return nil
	}
	return to.flush(ctx)
}

// burst yields b and the batches that soon follow it.
func (f *feeder) burst(b *batch) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		for over := time.After(burstTime); b != nil && f.ctx.Err() == nil && yield(b); {
			f.rows += int64(b.rows)
			b.recycle()
			select {
			case b = <-f.queue:
			case <-over:
				return
			}
		}
	}
}

func (f *feeder) finish() ([]byte, error) {
	close(f.queue)
	f.sending.Wait()
	defer f.cancel(nil)
	receipt, err := f.attempt.finish(f.ctx, f.rows, context.Cause(f.ctx))
	if err != nil {
		return nil, f.fail(err)
	}
	return receipt, nil
}
