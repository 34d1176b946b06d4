package disk

import (
	"context"
	"io"
	"os"
	"time"
)

// grace is how long a cancelled job waits for a call that it cannot interrupt.
const grace = 200 * time.Millisecond

// Await makes a call that may wait for another program for ever, and gives up
// on it soon after ctx ends. What the call uses must then never be used again.
func Await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var none, answer T
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	done := make(chan error, 1)
	go func() {
		var err error
		answer, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return answer, err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return answer, err
	case <-time.After(grace):
		return none, context.Cause(ctx)
	}
}

// Reader returns a reader of a pipe, a terminal or the like that stops waiting when ctx ends.
func Reader(ctx context.Context, name string, r io.Reader) io.Reader {
	if f, ok := r.(*File); ok {
		r = f.file
	}
	withDescriptor(r, widenPipe)
	return stream(func(p []byte) (int, error) {
		if err := For(ctx).check("read", name); err != nil {
			return 0, err
		}
		// Where the system allows it, wait outside the read, so that none is left behind.
		withDescriptor(r, func(fd uintptr) { awaitInput(ctx, fd) })
		return Await(ctx, func() (int, error) { return r.Read(p) })
	})
}

// Writer is the counterpart of [Reader].
func Writer(ctx context.Context, name string, w io.Writer) io.Writer {
	withDescriptor(w, widenPipe)
	return stream(func(p []byte) (int, error) {
		if err := For(ctx).check("write", name); err != nil {
			return 0, err
		}
		return Await(ctx, func() (int, error) { return w.Write(p) })
	})
}

// A stream is a function that serves as either a reader or a writer.
type stream func([]byte) (int, error)

func (s stream) Read(p []byte) (int, error)  { return s(p) }
func (s stream) Write(p []byte) (int, error) { return s(p) }

// withDescriptor calls use if end is an open file.
func withDescriptor(end any, use func(fd uintptr)) {
	if f, ok := end.(*os.File); ok {
		if conn, err := f.SyscallConn(); err == nil {
			_ = conn.Control(use) // if the file is closed, using it says so
		}
	}
}
