package output

import (
	"context"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Each calls fn for every record, in order, on one goroutine. An error fails the
// job, but the calls that were made cannot be taken back.
func Each[T any](fn func(T) error) reduce.Output[T] { return each[T]{fn: fn} }

type each[T any] struct {
	nothingToCommit
	fn func(T) error
}

func (each[T]) Check(context.Context, bool) (reduce.Terms, error) { return reduce.Terms{}, nil }

func (e each[T]) Open(context.Context, []byte, int, int) (reduce.Writer[T], error) { return e, nil }

func (e each[T]) Write(v T) error { return e.fn(v) }

func (each[T]) Close() ([]byte, error) { return nil, nil }

// Null discards every record, for a job that is run for its counters or its time.
func Null[T any]() reduce.Output[T] { return null[T]{} }

type null[T any] struct{ nothingToCommit }

func (null[T]) Check(context.Context, bool) (reduce.Terms, error) {
	return reduce.Terms{Parallel: true, Remote: true}, nil
}

func (n null[T]) Open(context.Context, []byte, int, int) (reduce.Writer[T], error) {
	return plan.NewBufferedWriter(func() plan.Buffer[T] { return n }, func() ([]byte, error) { return nil, nil }), nil
}

func (null[T]) Add(*T) (int, error) { return 0, nil }
func (null[T]) Seal() error         { return nil }
func (null[T]) Flush() (int, error) { return 0, nil }

type nothingToCommit struct{}

func (nothingToCommit) Commit(context.Context, []byte, [][]byte) error { return nil }
func (nothingToCommit) Abort(context.Context, []byte) error            { return nil }
