package output

import (
	"context"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Filter passes on to out only the records that keep accepts. It calls keep from several goroutines.
func Filter[T any](out reduce.Output[T], keep func(T) bool) reduce.Output[T] {
	return filter[T]{out, keep}
}

type filter[T any] struct {
	reduce.Output[T]
	keep func(T) bool
}

func (f filter[T]) Partition() *reduce.Partition[T] {
	if p, ok := f.Output.(reduce.Partitioned[T]); ok {
		return p.Partition()
	}
	return nil
}

func (f filter[T]) Open(ctx context.Context, token []byte, part, attempt int) (reduce.Writer[T], error) {
	w, err := f.Output.Open(ctx, token, part, attempt)
	if err != nil {
		return nil, err
	}
	if inner, ok := w.(plan.Buffered[T]); ok {
		newBuffer := func() plan.Buffer[T] { return &filterBuffer[T]{Buffer: inner.NewBuffer(), keep: f.keep} }
		return plan.NewBufferedWriter(newBuffer, w.Close), nil
	}
	return filterWriter[T]{w, f.keep}, nil
}

type filterWriter[T any] struct {
	reduce.Writer[T]
	keep func(T) bool
}

func (w filterWriter[T]) Write(v T) error {
	if !w.keep(v) {
		return nil
	}
	return w.Writer.Write(v)
}

// A filterBuffer spares the buffer that it wraps from being sealed with no records.
type filterBuffer[T any] struct {
	plan.Buffer[T]
	keep func(T) bool
	size int
	used bool
}

func (b *filterBuffer[T]) Add(v *T) (_ int, err error) {
	if b.keep(*v) {
		b.used = true
		b.size, err = b.Buffer.Add(v)
	}
	return b.size, err
}

func (b *filterBuffer[T]) Seal() error {
	if !b.used {
		return nil
	}
	return b.Buffer.Seal()
}

func (b *filterBuffer[T]) Flush() (int, error) {
	if !b.used {
		return 0, nil
	}
	b.size, b.used = 0, false
	return b.Buffer.Flush()
}
