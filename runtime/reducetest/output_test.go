package reducetest_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

// A shelf holds numbers, and is an output with one fault or none.
type shelf struct {
	fault  string
	mu     sync.Mutex
	stored []int
	closed map[[2]int][]int // by part and attempt
	busy   bool
}

func (s *shelf) Check(context.Context, bool) (reduce.Terms, error) {
	if s.busy || len(s.stored) > 0 && s.fault != "overwrites" {
		return reduce.Terms{}, errors.New("in use")
	}
	s.busy, s.closed = true, map[[2]int][]int{}
	return reduce.Terms{Parallel: true, Remote: true}, nil
}

func (s *shelf) Open(_ context.Context, _ []byte, part, attempt int) (reduce.Writer[int], error) {
	return &shelfWriter{shelf: s, id: [2]int{part, attempt}}, nil
}

func (s *shelf) Commit(_ context.Context, _ []byte, receipts [][]byte) error {
	winners := make([][2]int, len(receipts))
	for part, receipt := range receipts {
		if err := json.Unmarshal(receipt, &winners[part]); err != nil {
			return err
		}
	}
	switch s.busy, s.stored = false, nil; s.fault {
	case "keeps losers":
		winners = slices.SortedFunc(maps.Keys(s.closed), func(a, b [2]int) int { return a[0] - b[0] })
	case "reverses parts":
		slices.Reverse(winners)
	}
	for _, id := range winners {
		s.stored = append(s.stored, s.closed[id]...)
	}
	return nil
}

func (s *shelf) Abort(context.Context, []byte) error {
	s.busy = s.fault == "stays locked"
	return nil
}

type shelfWriter struct {
	*shelf
	id      [2]int
	numbers []int
}

func (w *shelfWriter) Write(n int) error {
	w.numbers = append(w.numbers, n)
	return nil
}

func (w *shelfWriter) Close() ([]byte, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch w.closed[w.id] = w.numbers; w.fault {
	case "shows early":
		w.stored = append(w.stored, w.numbers...)
	case "loses the last":
		w.closed[w.id] = w.numbers[:max(0, len(w.numbers)-1)]
	}
	return json.Marshal(w.id)
}

func TestCheckOutputFindsEachFault(t *testing.T) {
	for fault, want := range map[string]string{
		"none":           "^$",
		"loses the last": "^a job: after the commit a reader finds 3 records, not 4",
		"overwrites":     "^a second job: a destination that holds a result passes Check$",
		"stays locked":   "^an abort before any attempt: running it again: in use",
		"shows early":    "^an abort after an attempt: before the commit a reader finds 4 records, not 0",
		"reverses parts": "^parts in parallel: after the commit record 0 is 3, not 1",
		"keeps losers":   "^rival attempts on a cluster: after the commit a reader finds 8 records, not 4$",
	} {
		got := &failures{TB: t}
		reducetest.CheckOutput(got, []int{1, 2, 3, 4}, func() reducetest.Destination[int] {
			s := &shelf{fault: fault}
			return reducetest.Destination[int]{Output: func() reduce.Output[int] { return s }, Read: func() []int { return s.stored }}
		})
		assert.Regexp(t, want, got.text, fault)
	}
}
