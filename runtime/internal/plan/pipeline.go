package plan

import (
	"context"
	"sync"
	"sync/atomic"
)

// A pipeline lets workers run ahead of a writer that takes their results in order.
// Each work has a turn: a channel of the buffers that it fills.
type pipeline[T any] struct {
	queue     *queue[T]
	newBuffer func() Buffer[T]
	empty     sync.Pool
	producers atomic.Int32

	mu    sync.Mutex // so that turns are in the order of the work
	turns chan chan Buffer[T]
}

// turnSize is how many bytes one turn may hold while it waits.
func (j *Job) turnSize() int64 { return min(j.Memory/int64(16*j.Workers), 64<<20) }

func (p *pipeline[T]) produce(w *Worker) error {
	var turn chan Buffer[T]
	b := &batch[T]{worker: w, buffer: p.newBuffer()}
	b.send = func(full Buffer[T]) (Buffer[T], error) {
		err := send(w.Context, turn, full)
		if empty, ok := p.empty.Get().(Buffer[T]); ok {
			return empty, err
		}
		return p.newBuffer(), err
	}
	for {
		turn = make(chan Buffer[T], max(1, w.Job.turnSize()/BufferSize))
		work, err := p.take(w, turn)
		if work == nil || err != nil {
			return err
		}
		if err := work(w, b.add); err != nil {
			return err
		}
		w.Place = nil
		if err := b.ship(); err != nil {
			return err
		}
		close(turn)
	}
}

func (p *pipeline[T]) take(w *Worker, turn chan Buffer[T]) (Work[T], error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	work, err := p.queue.take(w)
	if err != nil {
		w.Fail(err) // before another worker can write what comes after the failure
		return nil, err
	}
	if work != nil {
		return work, send(w.Context, p.turns, turn)
	}
	if p.producers.Add(-1) == 0 {
		close(p.turns)
	}
	return nil, nil
}

func (p *pipeline[T]) consume(w *Worker) error {
	return receive(w.Context, p.turns, func(turn chan Buffer[T]) error {
		return receive(w.Context, turn, func(full Buffer[T]) error {
			if err := flush(w, full); err != nil {
				return err
			}
			p.empty.Put(full)
			return nil
		})
	})
}

func send[V any](ctx context.Context, to chan<- V, v V) error {
	select {
	case to <- v:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// receive passes each value of a channel to use, until it is closed or ctx ends.
func receive[V any](ctx context.Context, from <-chan V, use func(V) error) error {
	for ctx.Err() == nil {
		select {
		case v, ok := <-from:
			if !ok {
				return nil
			}
			if err := use(v); err != nil {
				return err
			}
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
