package plan

import (
	"context"
	"io"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// A Stream is the records of some inputs, one input after another.
type Stream[T any] struct{ legs []leg[T] }

// A leg is one input, and what turns a task of that input into records.
type leg[T any] struct {
	input *Input
	open  func(context.Context, *Job, Task) (feed[T], error)
}

// A feed hands out the work of one task, until io.EOF.
type feed[T any] struct {
	next  func() (Work[T], error)
	close func() error
}

// Work passes some records to emit, which does not keep the pointer. Any worker can do it.
type Work[T any] func(w *Worker, emit func(*T) error) error

// From returns the stream of a source's records.
func From[T any](source Source[T]) Stream[T] {
	open := func(ctx context.Context, _ *Job, task Task) (feed[T], error) {
		reader, err := source.Open(ctx, task.Split)
		if err != nil {
			return feed[T]{}, err
		}
		next := func() (Work[T], error) {
			piece, err := reader.Next()
			return readPiece(piece), err
		}
		return feed[T]{next, reader.Close}, nil
	}
	return Stream[T]{[]leg[T]{{&Input{Source: source}, open}}}
}

func readPiece[T any](piece Piece[T]) Work[T] {
	return func(w *Worker, emit func(*T) error) error {
		w.Place = piece.Place
		n, err := piece.Each(emit, w.Reject)
		w.Counts.Of[InputRecords] += int64(n)
		w.Counts.Of[BytesRead] += piece.Size()
		w.Advance(piece.Size())
		return err
	}
}

// Reduce returns the stream of what read makes of each key range of an input's stages.
func Reduce[T any](input *Input, read func([]*shuffle.Shuffle, shuffle.Range) Work[T]) Stream[T] {
	open := func(_ context.Context, job *Job, task Task) (feed[T], error) {
		taken := false
		next := func() (Work[T], error) {
			if taken {
				return nil, io.EOF
			}
			taken = true
			return read(job.Shuffles(input), task.Range), nil
		}
		return feed[T]{next, func() error { return nil }}, nil
	}
	return Stream[T]{[]leg[T]{{input, open}}}
}

// Transform returns the stream in which each work of in is replaced by what wrap makes of it.
func Transform[T, O any](in Stream[T], wrap func(Work[T]) Work[O]) Stream[O] {
	var out Stream[O]
	for _, l := range in.legs {
		open := func(ctx context.Context, job *Job, task Task) (feed[O], error) {
			f, err := l.open(ctx, job, task)
			next := func() (Work[O], error) {
				work, err := f.next()
				return wrap(work), err
			}
			return feed[O]{next, f.close}, err
		}
		out.legs = append(out.legs, leg[O]{l.input, open})
	}
	return out
}

// Concat returns the records of a and then those of b.
func Concat[T any](a, b Stream[T]) Stream[T] { return Stream[T]{slices.Concat(a.legs, b.legs)} }

// Invalid returns a stream that makes any job refuse to start.
func Invalid[T any](err error) Stream[T] { return Stream[T]{[]leg[T]{{input: &Input{err: err}}}} }

func (s Stream[T]) inputs() []*Input {
	inputs := make([]*Input, len(s.legs))
	for i, l := range s.legs {
		inputs[i] = l.input
	}
	return inputs
}
