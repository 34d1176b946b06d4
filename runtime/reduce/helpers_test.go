package reduce_test

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reduce/internal/fixture"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	Row   = fixture.Row
	Tally = fixture.Tally
)

// sliceSource has several splits of several pieces, as a set of files has.
type sliceSource[T any] struct {
	records              []T
	splitSize, pieceSize int
}

func from[T any](records []T) reduce.Stream[T] {
	return reduce.Stream[T](plan.From[T](sliceSource[T]{records, 1000, 70}))
}

func (sliceSource[T]) String() string { return "slice" }
func (sliceSource[T]) Local() bool    { return true }

func (s sliceSource[T]) Splits(context.Context, int64) (splits []plan.Split, _ error) {
	for at := 0; at < len(s.records); at += s.splitSize {
		splits = append(splits, plan.Split{Offset: int64(at), Length: int64(min(s.splitSize, len(s.records)-at))})
	}
	return splits, nil
}

func (s sliceSource[T]) Open(_ context.Context, split plan.Split) (plan.Reader[T], error) {
	return &sliceReader[T]{s, int(split.Offset), int(split.Offset + split.Length)}, nil
}

type sliceReader[T any] struct {
	sliceSource[T]
	at, end int
}

func (r *sliceReader[T]) Close() error { return nil }

func (r *sliceReader[T]) Next() (plan.Piece[T], error) {
	if r.at == r.end {
		return nil, io.EOF
	}
	piece := &slicePiece[T]{r.records[r.at:min(r.at+r.pieceSize, r.end)], r.at}
	r.at += len(piece.records)
	return piece, nil
}

type slicePiece[T any] struct {
	records []T
	at      int
}

func (p *slicePiece[T]) Size() int64   { return int64(len(p.records)) }
func (p *slicePiece[T]) Place() string { return "record " + strconv.Itoa(p.at) }

func (p *slicePiece[T]) Each(yield func(*T) error, _ func(string, error) error) (int, error) {
	for i, v := range p.records {
		if err := yield(&v); err != nil {
			return i, err
		}
		p.at++
	}
	return len(p.records), nil
}

// memory is an output that notes what it is asked to do.
type memory[T any] struct {
	terms     reduce.Terms
	partition *reduce.Partition[T]
	failAt    string
	failure   error

	mu        sync.Mutex
	calls     []string
	parts     map[string][]T
	committed [][]T
}

func (m *memory[T]) note(call string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.calls = append(m.calls, call); call == m.failAt {
		return m.failure
	}
	return nil
}

func (m *memory[T]) Partition() *reduce.Partition[T] { return m.partition }

func (m *memory[T]) Check(context.Context, bool) (reduce.Terms, error) {
	m.parts = map[string][]T{}
	return m.terms, m.note("check")
}

func (m *memory[T]) Open(_ context.Context, _ []byte, part, attempt int) (reduce.Writer[T], error) {
	return &memoryWriter[T]{memory: m, name: fmt.Sprint(part, attempt)}, m.note("open")
}

func (m *memory[T]) Commit(_ context.Context, _ []byte, receipts [][]byte) error {
	if err := m.note("commit"); err != nil {
		return err
	}
	for _, receipt := range receipts {
		m.committed = append(m.committed, m.parts[string(receipt)])
	}
	return nil
}

func (m *memory[T]) Abort(context.Context, []byte) error { return m.note("abort") }

type memoryWriter[T any] struct {
	*memory[T]
	name    string
	records []T
}

func (w *memoryWriter[T]) Write(v T) error {
	if w.records = append(w.records, v); w.failAt == "write" {
		return w.failure
	}
	return nil
}

func (w *memoryWriter[T]) Close() ([]byte, error) {
	w.mu.Lock()
	w.parts[w.name] = w.records
	w.mu.Unlock()
	return []byte(w.name), w.note("close")
}

func run[T any](t *testing.T, in reduce.Stream[T], opts ...reduce.Option) ([]T, reduce.Counters) {
	t.Helper()
	out := &memory[T]{terms: reduce.Terms{Parallel: true}}
	counters, err := reduce.Run(t.Context(), in, out, opts...)
	require.NoError(t, err)
	return slices.Concat(out.committed...), counters
}

// failure runs a job that must fail and commit nothing.
func failure[T any](t *testing.T, in reduce.Stream[T], opts ...reduce.Option) error {
	t.Helper()
	out := &memory[T]{}
	_, err := reduce.Run(t.Context(), in, out, opts...)
	require.Error(t, err)
	require.NotContains(t, out.calls, "commit")
	return err
}

// tallies returns n records that take turns among some names.
func tallies(n, names int) []Tally {
	records := make([]Tally, n)
	for i := range records {
		records[i] = Tally{Name: fmt.Sprintf("n%06d", i*7919%names), Count: 1, First: i}
	}
	return records
}

func addTally(into *Tally, from Tally) error {
	into.Count += from.Count
	return nil
}

func count[T any](values iter.Seq[T]) (n int) {
	for range values {
		n++
	}
	return n
}

func countTallies(t *reduce.Task[Tally], name string, values iter.Seq[Tally]) error {
	t.Emit(Tally{Name: name, Count: count(values)})
	return nil
}
