package plan

import (
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
	"slices"
	"sync"
)

// Each open task may hold a file descriptor and a decompressor.
const maxOpenTasks = 8

// A queue deals out the work of some tasks. A worker keeps to one task while it
// lasts, and shares another's when no more can be opened.
type queue[T any] struct {
	job     *Job
	stream  Stream[T]
	maxOpen int

	mu      sync.Mutex
	waiting []Task
	open    []*openTask[T]
	taskOf  map[*Worker]*openTask[T]
	shared  int
}

type openTask[T any] struct {
	Task

	mu    sync.Mutex
	feed  *feed[T]
	dealt int
	ended bool
}

func newQueue[T any](job *Job, stream Stream[T], tasks []Task, maxOpen int) *queue[T] {
	return &queue[T]{job: job, stream: stream, maxOpen: maxOpen, waiting: tasks, taskOf: map[*Worker]*openTask[T]{}}
}

// take returns more work for w and sets its Rank, or returns nil at the end.
func (q *queue[T]) take(w *Worker) (Work[T], error) {
	for {
		task := q.choose(w)
		if task == nil {
			return nil, nil
		}
		work, err := q.next(w, task)
		if work != nil || err != nil {
			return work, err
		}
		q.mu.Lock()
		q.open = slices.DeleteFunc(q.open, func(t *openTask[T]) bool { return t == task })
		q.mu.Unlock()
	}
}

func (q *queue[T]) choose(w *Worker) *openTask[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case slices.Contains(q.open, q.taskOf[w]):
	case len(q.waiting) > 0 && len(q.open) < q.maxOpen:
		q.taskOf[w], q.waiting = &openTask[T]{Task: q.waiting[0]}, q.waiting[1:]
		q.open = append(q.open, q.taskOf[w])
	case len(q.open) > 0:
		q.shared++
		q.taskOf[w] = q.open[q.shared%len(q.open)]
	default:
		return nil
	}
	return q.taskOf[w]
}

func (q *queue[T]) next(w *Worker, task *openTask[T]) (Work[T], error) {
	task.mu.Lock()
	defer task.mu.Unlock()
	if err := w.Context.Err(); err != nil || task.ended {
		return nil, err
	}
	task.ended = true // unless all goes well, so that no one calls a reader that has failed
	if task.feed == nil {
		f, err := q.stream.legs[task.Input].open(w.Context, q.job, task.Task)
		if err != nil {
			return nil, err
		}
		task.feed = &f
	}
	work, err := task.feed.next()
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a source that ended too soon
		return nil, task.close()
	}
	if err != nil {
		return nil, errors.Join(err, task.close())
	}
	w.Rank = appendOrdinal(appendOrdinal(w.Rank[:0], task.Index), task.dealt)
	task.dealt++
	task.ended = false
	return work, nil
}

func (t *openTask[T]) close() error {
	f := t.feed
	if t.feed = nil; f == nil {
		return nil
	}
	return f.close()
}

// finish closes what a failure left open, and returns that failure.
func (q *queue[T]) finish(err error) error {
	for _, task := range q.taskOf {
		_ = task.close() // the failure matters more
	}
	return err
}

// appendOrdinal appends n so that numbers compare by bytes, and none is a prefix of another.
func appendOrdinal(dst []byte, n int) []byte {
	const oneByte = 0xF0
	if n < oneByte {
		return append(dst, byte(n))
	}
	size := (bits.Len(uint(n)) + 7) / 8
	return append(append(dst, oneByte+byte(size)), binary.BigEndian.AppendUint64(nil, uint64(n))[8-size:]...)
}
