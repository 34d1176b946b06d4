package shuffle

import "context"

// A node stands for a cursor in a Merger's tree of losers. It holds an
// offset-value code: in which column the cursor's key first differs from the
// key that beat it, and what it has there. Keys that lost to the same key then
// compare as their nodes do, however long a prefix they share, and only equal
// codes need the keys themselves.
//
//	12 bits: how early the column is   40 bits: the column   12 bits: the cursor
type node = uint64

const (
	cursorBits = 12
	maxCursors = 1 << cursorBits
	cursorMask = maxCursors - 1

	earlyShift = 64 - 12
	maxColumns = 1<<12 - 2

	exhausted node = (maxColumns + 1) << earlyShift
	// A key that equals the one before, as far as codes reach.
	repeated node = 0
)

// codeOf returns the code of the key of f, given how many bytes it shares with a smaller key.
func codeOf(buf []byte, f frame, shared int) node {
	n := uint(shared) / columnBytes
	if f.start+shared >= f.keyEnd || n >= maxColumns {
		return repeated
	}
	return node(maxColumns-n)<<earlyShift | column(buf, f.start+int(n)*columnBytes, f.keyEnd)>>(columnShift-cursorBits)
}

// A Merger yields the records of a range in key order.
type Merger struct {
	ctx      context.Context
	keys     Range
	progress func(bytes int64)

	cursors []cursor
	tree    []node // the winner, then the loser of each match
	current *cursor
	err     error
	warmth  byte // keeps loads from being optimised away
}

// Merge starts to read a range, telling progress how far it gets. All sorters must be closed.
func (s *Shuffle) Merge(ctx context.Context, keys Range, progress func(bytes int64)) *Merger {
	return newMerger(ctx, s.runs, keys, progress)
}

func newMerger(ctx context.Context, runs []*run, keys Range, progress func(int64)) *Merger {
	m := &Merger{ctx: ctx, keys: keys, progress: progress, cursors: make([]cursor, 0, len(runs))}
	for _, r := range runs {
		c := newCursor(r, keys)
		ok, err := c.start(m)
		if err != nil {
			m.err = err
			return m
		}
		if ok {
			m.cursors = append(m.cursors, c)
		}
	}
	if len(m.cursors) > 0 {
		m.tree = make([]node, len(m.cursors))
		m.tree[0] = m.playOff(1)
	}
	return m
}

// playOff fills the tree from a match down, and returns its winner.
func (m *Merger) playOff(match int) node {
	if i := match - len(m.cursors); i >= 0 {
		return codeOf(m.cursors[i].buf, m.cursors[i].frame, 0) | node(i)
	}
	a, b := m.playOff(2*match), m.playOff(2*match+1)
	winner, loser := min(a, b), max(a, b)
	if a^b <= cursorMask {
		winner, loser = m.breakTie(winner, loser)
	}
	m.tree[match] = loser
	return winner
}

// Next moves to the next record. If there is none, Err says whether that is a failure.
func (m *Merger) Next() bool {
	if m.tree == nil {
		return false
	}
	if m.current != nil {
		m.replay(m.advance(m.current) | m.tree[0]&cursorMask)
	}
	if m.tree[0] >= exhausted || m.err != nil {
		m.tree = nil
		return false
	}
	m.current = &m.cursors[m.tree[0]&cursorMask]
	return true
}

// Record returns the current record.
func (m *Merger) Record() Record { return m.current.frame.record(m.current.buf) }

// Err returns what stopped the merge early.
func (m *Merger) Err() error { return m.err }

// advance moves c on, and returns the code of its new key against its last.
func (m *Merger) advance(c *cursor) node {
	last := c.buf[c.frame.start:]
	if c.frame.end == c.end {
		var ok bool
		if ok, m.err = c.load(m); !ok {
			return exhausted
		}
	}
	f := frameAt(c.buf, c.frame.end)
	c.frame = f
	m.warmth += c.buf[(f.start+f.end)/2] + c.buf[f.end] // what is wanted at its turn, while others go first
	return codeOf(c.buf, f, sharedPrefix(last, c.buf[f.start:], f.keyEnd-f.start))
}

// replay plays the matches on the way from a cursor to the root.
func (m *Merger) replay(winner node) {
	tree := m.tree
	for match := (uint(winner&cursorMask) + uint(len(tree))) / 2; match > 0; match /= 2 {
		other := tree[match]
		tied := winner^other <= cursorMask
		winner, other = min(winner, other), max(winner, other)
		if tied {
			winner, other = m.breakTie(winner, other)
		}
		tree[match] = other
	}
	tree[0] = winner
}

// breakTie decides between equal codes, of which a has the earlier run, and
// gives the loser its code against the winner.
func (m *Merger) breakTie(a, b node) (winner, loser node) {
	if a >= exhausted {
		return a, b
	}
	x, y := &m.cursors[a&cursorMask], &m.cursors[b&cursorMask]
	size := x.frame.keyEnd - x.frame.start
	shared := min(int(maxColumns-a>>earlyShift)*columnBytes, size)
	shared += sharedPrefix(x.buf[x.frame.start+shared:], y.buf[y.frame.start+shared:], size-shared)
	if shared < size && x.buf[x.frame.start+shared] > y.buf[y.frame.start+shared] {
		a, b, y = b, a, x
	}
	return a, codeOf(y.buf, y.frame, shared) | b&cursorMask
}
