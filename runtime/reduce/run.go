package reduce

import (
	"context"
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// Run checks out, runs the plan of in, and commits the result. If it returns an
// error, out is as it was. No goroutine of the job outlives it.
func Run[T any](ctx context.Context, in Stream[T], out Output[T], opts ...Option) (Counters, error) {
	job, err := newJob(ctx, in, out, opts)
	if err != nil {
		return Counters{}, err
	}
	defer job.Close()

	if err = transact(ctx, job, out); job.Ended != nil {
		job.Ended(err)
	}
	counters := countersOf(job.Counts())
	if errors.Is(err, ErrAlreadyDone) {
		counters.AlreadyDone, counters.OutputRecords, counters.BytesWritten, err = true, 0, 0, nil
	}
	job.Logger.Info("job ended", "error", err, "records", counters.OutputRecords, "already_done", counters.AlreadyDone)
	return counters, err
}

func newJob[T any](ctx context.Context, in Stream[T], out Output[T], opts []Option) (*plan.Job, error) {
	settings, err := settingsOf(opts)
	if err != nil {
		return nil, err
	}
	var partition *Partition[T]
	if p, ok := out.(Partitioned[T]); ok {
		if partition = p.Partition(); partition != nil {
			in = partition.deal(in)
		}
	}
	job, err := plan.NewJob(ctx, settings, plan.Stream[T](in), func(ctx context.Context, token []byte, part, attempt int) (plan.Writer[T], error) {
		return out.Open(ctx, token, part, attempt)
	})
	job.Partitioned = partition != nil
	return job, err
}

// transact takes out from its check to a commit or an abort.
func transact[T any](ctx context.Context, job *plan.Job, out Output[T]) error {
	cluster, err := job.Executor.Prepare(ctx, job)
	if errors.Is(err, plan.ErrRanElsewhere) {
		return nil
	}
	if err != nil {
		return err
	}
	terms, err := out.Check(ctx, cluster)
	if err != nil {
		return err
	}
	var receipts [][]byte
	if cluster && !terms.Remote {
		err = errors.New("this output can be written only by this process, and so not from a cluster; write to files, PostgreSQL or MySQL")
	} else {
		receipts, err = execute(ctx, job, terms)
	}
	if err == nil {
		err = context.Cause(ctx)
	}
	if err == nil {
		err = out.Commit(ctx, terms.Token, receipts)
	}
	if err != nil {
		if abortErr := out.Abort(context.WithoutCancel(ctx), terms.Token); abortErr != nil {
			return fmt.Errorf("%w; cleaning up failed too: %w", err, abortErr)
		}
	}
	return err
}

func execute(ctx context.Context, job *plan.Job, terms Terms) (receipts [][]byte, err error) {
	if job.SkipLimit <= 0 {
		return job.Executor.Execute(ctx, job, terms.Token, terms.Parallel)
	}
	rejects, err := createRejects(disk.For(ctx), job.RejectsFile, job.SkipLimit)
	if err != nil {
		return nil, err
	}
	job.Reject = rejects.keep
	receipts, err = job.Executor.Execute(ctx, job, terms.Token, terms.Parallel)
	return receipts, errors.Join(err, rejects.file.Close())
}
