package seq

import (
	"context"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A converter sets a P from a T. It serves one goroutine, and the P lasts until its next call.
type converter[T, P any] func(*T, *P) error

// converted is an output of P, whose writers are plan.Buffered, as an output of T.
type converted[T, P any] struct {
	reduce.Output[P]
	newConverter func() converter[T, P]
}

func (o converted[T, P]) Open(ctx context.Context, token []byte, part, attempt int) (reduce.Writer[T], error) {
	w, err := o.Output.Open(ctx, token, part, attempt)
	if err != nil {
		return nil, err
	}
	return plan.NewBufferedWriter(func() plan.Buffer[T] {
		return &buffer[T, P]{Buffer: w.(plan.Buffered[P]).NewBuffer(), convert: o.newConverter()}
	}, w.Close), nil
}

type buffer[T, P any] struct {
	plan.Buffer[P]
	convert converter[T, P]
	scratch P
}

func (b *buffer[T, P]) Add(v *T) (size int, err error) {
	if err := b.convert(v, &b.scratch); err != nil {
		return 0, err
	}
	return b.Buffer.Add(&b.scratch)
}
