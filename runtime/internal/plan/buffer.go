package plan

// BufferSize is how many bytes a Buffer collects before it is flushed.
const BufferSize = 256 << 10

// A Buffer turns records into their stored form on the goroutine that made
// them, so that every core helps to write even one ordered stream. One writer
// has many buffers.
type Buffer[T any] interface {
	// Add encodes v, which it must not keep, and returns how many bytes the buffer now holds.
	Add(v *T) (size int, err error)
	// Seal does the work that remains after the last Add, such as compressing.
	Seal() error
	// Flush writes what was sealed, returns its size, and leaves the buffer
	// empty and ready for Add. Buffers are flushed one at a time, in order.
	Flush() (written int, err error)
}

// Buffered is implemented by a writer that wants its records through buffers
// and not through Write. NewBuffer may be called from several goroutines.
type Buffered[T any] interface {
	NewBuffer() Buffer[T]
}

// A BufferedWriter makes a whole writer out of a kind of Buffer.
type BufferedWriter[T any] struct {
	newBuffer func() Buffer[T]
	finish    func() ([]byte, error)
	pending   Buffer[T]
	record    T
	size      int
}

// NewBufferedWriter returns a writer whose Close calls finish, exactly once.
func NewBufferedWriter[T any](newBuffer func() Buffer[T], finish func() (receipt []byte, err error)) *BufferedWriter[T] {
	return &BufferedWriter[T]{newBuffer: newBuffer, finish: finish}
}

// NewBuffer implements Buffered.
func (w *BufferedWriter[T]) NewBuffer() Buffer[T] { return w.newBuffer() }

// Write serves callers that know nothing of buffers, such as a user's wrapper.
func (w *BufferedWriter[T]) Write(v T) (err error) {
	if w.pending == nil {
		w.pending = w.newBuffer()
	}
	w.record = v
	if w.size, err = w.pending.Add(&w.record); err != nil || w.size < BufferSize {
		return err
	}
	return w.flush()
}

// Close flushes what Write has left, and finishes.
func (w *BufferedWriter[T]) Close() ([]byte, error) {
	var flushErr error
	if w.size > 0 {
		flushErr = w.flush()
	}
	receipt, err := w.finish()
	if flushErr != nil {
		return nil, flushErr
	}
	return receipt, err
}

func (w *BufferedWriter[T]) flush() error {
	w.size = 0
	if err := w.pending.Seal(); err != nil {
		return err
	}
	_, err := w.pending.Flush()
	return err
}
