package reduce

import (
	"context"
	"errors"
)

// An Output stores the result of a job, all of it or none.
//
// [Run] calls Check before it reads any input, then Open for each part (there
// is at least one), and at last Commit. If anything after Check fails, Commit
// included, it calls Abort. On a cluster Open is called in other processes,
// which is why tokens and receipts are bytes.
type Output[T any] interface {
	// Check reports whether the result can be stored, and on what terms.
	// cluster says whether the writers will be in other processes.
	Check(ctx context.Context, cluster bool) (Terms, error)
	// Open starts an attempt at a part. The result is the parts in order, from 0.
	// A part may have several attempts, even at once, of which one wins.
	Open(ctx context.Context, token []byte, part, attempt int) (Writer[T], error)
	// Commit publishes the winning attempts, given in part order, and discards the rest.
	Commit(ctx context.Context, token []byte, receipts [][]byte) error
	// Abort discards every attempt.
	Abort(ctx context.Context, token []byte) error
}

// A Writer takes the records of one attempt at a part, on one goroutine.
type Writer[T any] interface {
	Write(T) error
	// Close is always called. If the context given to Open has ended, the attempt
	// has failed and Close need only let go of what it holds.
	Close() (receipt []byte, err error)
}

// Terms are what an output asks of a job. The zero value asks for one ordered
// stream, written in this process.
type Terms struct {
	// Token is passed to the output's other methods.
	Token []byte
	// Parallel allows several parts, written at the same time.
	Parallel bool
	// Remote allows writers in other processes.
	Remote bool
}

// ErrAlreadyDone is returned by an output, from any method, that already holds
// this very result. [Run] then stops, and succeeds with AlreadyDone set.
var ErrAlreadyDone = errors.New("already done")
