package shuffle

import (
	"context"
	"strings"
)

// What holding a Record costs beyond its bytes.
const recordCost = 32

// Groups walks a range one group at a time. It holds the start of the current
// group, which is usually all of it. The rest of a larger one is read from the
// runs, as often as it is asked for.
type Groups struct {
	shuffle *Shuffle
	merger  *Merger
	ahead   bool // the merger is at a record that has not been passed on

	group     string
	held      []Record
	large     bool
	restTaken bool
	size      int64
	err       error
}

// Groups starts to read a range by groups, as Merge does by records.
func (s *Shuffle) Groups(ctx context.Context, keys Range, progress func(bytes int64)) *Groups {
	m := s.Merge(ctx, keys, progress)
	return &Groups{shuffle: s, merger: m, ahead: m.Next()}
}

// Next moves to the next group, however much of the current one was read.
func (g *Groups) Next() bool {
	g.Finish()
	if !g.ahead || g.err != nil {
		return false
	}
	r := g.merger.Record()
	held, room := g.held[:0], g.shuffle.space.groupLimit
	g.group, g.large, g.restTaken = r.Group(), false, false
	for {
		held = append(held, r)
		room -= len(r.data) + recordCost
		if g.ahead = g.merger.Next(); !g.ahead {
			break
		}
		if r = g.merger.Record(); r.Group() != g.group {
			break
		}
		if room < 0 {
			g.large = true
			break
		}
	}
	if len(held) < len(g.held) {
		clear(g.held[len(held):]) // or they would keep their blocks alive
	}
	g.held, g.size = held, int64(len(held))
	return g.merger.err == nil
}

// Finish passes over what is left of the current group, and returns how many records it had.
func (g *Groups) Finish() int64 {
	if g.large {
		g.stream(func(Record) bool { return true })
		g.large = false
	}
	return g.size
}

// Group returns the current group.
func (g *Groups) Group() string { return g.group }

// Held returns the first records of the group, at least one. The slice is reused by Next.
func (g *Groups) Held() []Record { return g.held }

// Rest yields the records of the group after those of Held.
func (g *Groups) Rest(yield func(Record) bool) {
	switch {
	case !g.large:
	case g.restTaken:
		g.replay(yield)
	default:
		g.restTaken = true
		g.stream(yield)
	}
}

// Err returns what stopped the walk, or a replay, early.
func (g *Groups) Err() error {
	if g.err != nil {
		return g.err
	}
	return g.merger.err
}

func (g *Groups) stream(yield func(Record) bool) {
	for g.ahead {
		r := g.merger.Record()
		if r.Group() != g.group {
			return
		}
		g.size++
		g.ahead = g.merger.Next()
		if !yield(r) {
			return
		}
	}
}

func (g *Groups) replay(yield func(Record) bool) {
	m := g.shuffle.Merge(g.merger.ctx, Range{From: g.group}, func(int64) {})
	for n := 0; m.Next(); n++ {
		r := m.Record()
		if !strings.HasPrefix(r.data, g.group) || n >= len(g.held) && !yield(r) {
			break
		}
	}
	if m.err != nil {
		g.err = m.err
	}
}
