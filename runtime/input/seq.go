package input

import (
	"context"
	"fmt"
	"io"
	"iter"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Seq yields what seq yields. The job keeps those values, so seq must not change
// what they point to. It is called each time that the stream is read, and while
// it waits the job cannot end: have it watch the job's context.
func Seq[T any](seq iter.Seq[T]) reduce.Stream[T] {
	return reduce.Stream[T](plan.From(seqSource[T](seq)))
}

type seqSource[T any] iter.Seq[T]

func (seqSource[T]) String() string { return "input.Seq" }

func (seqSource[T]) Local() bool { return true }

func (s seqSource[T]) Splits(context.Context, int64) ([]plan.Split, error) {
	return []plan.Split{{Name: s.String(), Length: -1}}, nil
}

func (s seqSource[T]) Open(ctx context.Context, _ plan.Split) (plan.Reader[T], error) {
	next, stop := iter.Pull(func(yield func([]T) bool) {
		var batch []T
		var scale plan.Scale[T]
		size := 0
		for v := range s {
			if ctx.Err() != nil {
				return
			}
			batch = append(batch, v)
			if size += scale.Weigh(&batch[len(batch)-1]); size >= plan.PieceSize {
				if !yield(batch) {
					return
				}
				batch, size = make([]T, 0, len(batch)), 0
			}
		}
		yield(batch)
	})
	return &seqReader[T]{ctx: ctx, next: next, stop: stop}, nil
}

type seqReader[T any] struct {
	ctx   context.Context
	next  func() ([]T, bool)
	stop  func()
	count int
}

func (r *seqReader[T]) Next() (_ plan.Piece[T], err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("input.Seq: panic: %v", p)
		}
	}()
	batch, _ := r.next()
	switch {
	case r.ctx.Err() != nil:
		return nil, context.Cause(r.ctx)
	case len(batch) == 0:
		return nil, io.EOF
	}
	piece := &seqPiece[T]{values: batch, number: r.count}
	r.count += len(batch)
	return piece, nil
}

func (r *seqReader[T]) Close() error {
	r.stop()
	return nil
}

type seqPiece[T any] struct {
	values []T
	number int // of the value in hand, from 1
}

func (*seqPiece[T]) Size() int64 { return 0 }

func (p *seqPiece[T]) Each(yield func(*T) error, _ func(string, error) error) (n int, err error) {
	for ; err == nil && n < len(p.values); n++ {
		p.number++
		err = yield(&p.values[n])
	}
	return n, err
}

func (p *seqPiece[T]) Place() string { return fmt.Sprintf("input.Seq: value %d", p.number) }
