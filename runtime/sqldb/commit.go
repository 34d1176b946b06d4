package sqldb

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/dbms"
)

// ErrUnknownOutcome means that the reply to COMMIT was lost, so that the table
// has either all of the rows or none. With a [Batch] id a load finds out which,
// and if the database is away for too long, it is safe to run the job again.
var ErrUnknownOutcome = errors.New("it is unknown whether the load was committed")

const (
	// inquiry is how long to keep asking a database what became of a commit.
	inquiry = 30 * time.Second
	// grace is how long a statement may go on after a job has ended. To cut one short costs the connection.
	grace = 300 * time.Millisecond
	pause = 50 * time.Millisecond
)

// commit publishes the rows and closes the transaction.
func (tx *transaction) commit(ctx context.Context) error {
	lost, err := tx.publish(ctx)
	tx.close(ctx)
	switch {
	case !lost:
		return err
	case tx.batch == "":
		return fmt.Errorf("%w (%w); look at the table before running again, and use a batch id to have this settled", ErrUnknownOutcome, err)
	}
	return tx.inquire(ctx, err)
}

// publish reports whether its error leaves the outcome open.
func (tx *transaction) publish(ctx context.Context) (lost bool, err error) {
	if tx.inserted == 0 && tx.deleted > 0 && !tx.allowEmpty {
		return false, fmt.Errorf("the result is empty and would replace %d rows; if that is meant, use sqldb.AllowEmpty", tx.deleted)
	}
	if err := tx.Run(ctx, tx.addKey); err != nil {
		return false, err
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	ctx, stop := lenient(ctx)
	defer stop()
	if err = tx.Commit(ctx); tx.hidden() {
		if err != nil {
			return false, err
		}
		dialect := tx.Traits().Dialect
		if err = tx.Run(ctx, "RENAME TABLE "+dialect.Name(tx.into)+" TO "+dialect.Name(tx.table)); err == nil {
			tx.into = tx.table
		}
	}
	// A database that still answers has refused.
	return err != nil && tx.db.Tx == nil && !tx.Alive(ctx), err
}

// inquire learns the outcome of a commit by claiming its batch again.
func (tx *transaction) inquire(ctx context.Context, cause error) error {
	ctx, cancel := context.WithTimeout(ctx, inquiry)
	defer cancel()
	var holder string
	err := retry(ctx, func() error {
		return tx.within(ctx, dbms.Write, func(s *dbms.Session) error {
			live, err := tx.lock(ctx, s)
			if err != nil || !live.Exists {
				return err
			}
			if exists, err := tx.hasLedger(ctx, s); !exists {
				return err
			}
			holder, err = tx.claim(ctx, s, newID())
			return err
		})
	})
	switch {
	case err != nil:
		return fmt.Errorf("%w (%w); run the job again with the same batch id", ErrUnknownOutcome, cause)
	case holder == "":
		return fmt.Errorf("the connection was lost and nothing was committed (%w); run the job again", cause)
	case holder != tx.id:
		return tx.repeated()
	}
	return nil
}

// retry calls try until it succeeds or ctx ends.
func retry(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pause):
		}
	}
}

// lenient returns a context that ends a little after ctx does.
func lenient(ctx context.Context) (_ context.Context, stop func()) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	unwatch := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() { unwatch(); cancel() }
}
