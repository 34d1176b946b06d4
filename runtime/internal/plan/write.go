package plan

import "context"

// A Writer is a reduce.Writer.
type Writer[T any] interface {
	Write(T) error
	Close() (receipt []byte, err error)
}

// OpenWriter is the Open of a reduce.Output.
type OpenWriter[T any] func(ctx context.Context, token []byte, part, attempt int) (Writer[T], error)

// A Part is one attempt at writing some tasks of the last stage, in order, to one writer.
type Part struct {
	Token           []byte
	Number, Attempt int
	Tasks           []Task
	Workers         int

	// written, if set, is called when only closing is left, which waits on the disk and not for a core.
	written func()
}

// Write runs a part, and returns its receipt.
func (j *Job) Write(ctx context.Context, part Part) ([]byte, error) { return j.write(ctx, part) }

func writePart[T any](ctx context.Context, job *Job, in Stream[T], open OpenWriter[T], part Part) (receipt []byte, err error) {
	err = job.work(ctx, 1, func(w *Worker, _ int) error {
		writer, err := open(w.Context, part.Token, part.Number, part.Attempt)
		if err != nil {
			return err
		}
		queue := newQueue(job, in, part.Tasks, 1)
		w.Fail(queue.finish(writeAll(w.Context, queue, buffersOf(w.Context, writer), part.Workers)))
		if part.written != nil {
			part.written()
		}
		receipt, err = writer.Close()
		return err
	})
	return receipt, err
}

// writeAll does the work of a queue in parallel, and flushes the buffers that it fills in order.
func writeAll[T any](ctx context.Context, queue *queue[T], newBuffer func() Buffer[T], workers int) error {
	if workers == 1 {
		return queue.job.work(ctx, 1, func(w *Worker, _ int) error {
			b := &batch[T]{worker: w, buffer: newBuffer()}
			b.send = func(full Buffer[T]) (Buffer[T], error) { return full, flush(w, full) }
			return drain(queue, w, Sink[T]{Add: b.add, Close: b.ship})
		})
	}
	p := &pipeline[T]{queue: queue, newBuffer: newBuffer, turns: make(chan chan Buffer[T], workers)}
	p.producers.Store(int32(workers))
	return queue.job.work(ctx, workers+1, func(w *Worker, i int) error {
		if i == workers {
			return p.consume(w)
		}
		return p.produce(w)
	})
}

func flush[T any](w *Worker, buffer Buffer[T]) error {
	written, err := buffer.Flush()
	w.Counts.Of[BytesWritten] += int64(written)
	return w.Placeless(err)
}

// A batch is the buffer that a worker is filling.
type batch[T any] struct {
	worker  *Worker
	buffer  Buffer[T]
	records int64
	// send passes on a sealed buffer, and returns an empty one.
	send func(Buffer[T]) (Buffer[T], error)
}

func (b *batch[T]) add(v *T) error {
	size, err := b.buffer.Add(v)
	if b.records++; err != nil || size < BufferSize {
		return err
	}
	return b.ship()
}

func (b *batch[T]) ship() (err error) {
	if b.records == 0 {
		return nil
	}
	b.worker.Counts.Of[OutputRecords] += b.records
	b.records = 0
	if err := b.buffer.Seal(); err != nil {
		return err
	}
	b.buffer, err = b.send(b.buffer)
	return err
}

// buffersOf returns what makes buffers for writer.
func buffersOf[T any](ctx context.Context, writer Writer[T]) func() Buffer[T] {
	if buffered, ok := writer.(Buffered[T]); ok {
		return buffered.NewBuffer
	}
	return func() Buffer[T] { return &recordBuffer[T]{ctx: ctx, writer: writer} }
}

// A recordBuffer serves a plain Writer.
type recordBuffer[T any] struct {
	ctx     context.Context
	writer  Writer[T]
	records []T
	scale   Scale[T]
	size    int
}

func (b *recordBuffer[T]) Add(v *T) (int, error) {
	b.records = append(b.records, *v)
	b.size += b.scale.Weigh(v)
	return b.size, nil
}

func (b *recordBuffer[T]) Seal() error { return nil }

func (b *recordBuffer[T]) Flush() (int, error) {
	for _, v := range b.records {
		if err := b.ctx.Err(); err != nil {
			return 0, err
		}
		if err := b.writer.Write(v); err != nil {
			return 0, err
		}
	}
	clear(b.records)
	b.records, b.size = b.records[:0], 0
	return 0, nil
}
