package shuffle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

const (
	// Small runs sort within the cache. They grow as they multiply, to spare the merge.
	firstRunSize  = 4 << 20
	runsPerGrowth = 48

	// What a record costs beyond its frame: its entry, and that entry's place in the scratch space.
	entryCost = 16
)

// A Sorter collects the records of one worker and writes them out as sorted runs.
type Sorter struct {
	shuffle *Shuffle
	writer  runWriter
	sample  sample

	arena   []byte
	entries []entry
	scratch []entry
	limit   int
	runs    int

	// With Options.Top, no key from cutoff on can be among the first.
	cutoff     string
	maxEntries int
}

// NewSorter returns a sorter for one goroutine.
func (s *Shuffle) NewSorter() *Sorter {
	sorter := &Sorter{
		shuffle:    s,
		writer:     s.newRunWriter(),
		sample:     sample{size: s.options.Sample},
		limit:      min(firstRunSize, s.space.sortLimit),
		maxEntries: maxArena,
	}
	if top := s.options.Top; top > 0 {
		sorter.maxEntries = 2*min(top, maxArena) + 1024 // an early run gives an early cutoff
	}
	return sorter
}

// Next returns a buffer to which the caller appends a key and a value, and which it then passes to Add.
func (s *Sorter) Next() []byte { return append(s.arena, 0, 0, 0, 0) }

// Add takes the record appended to buf, given the places in buf where its group and its key end.
func (s *Sorter) Add(buf []byte, groupEnd, keyEnd int) error {
	at := len(s.arena)
	if size := len(buf) - at; size > MaxRecord {
		return fmt.Errorf("a record of %d bytes is over the limit of %d", size, MaxRecord)
	}
	if s.cutoff != "" && raw.String(buf[at+shortHeader:keyEnd]) >= s.cutoff {
		s.arena = buf[:at]
		return nil
	}
	s.arena = finishFrame(buf, at, groupEnd, keyEnd)
	s.entries = append(s.entries, entry(at))
	if len(s.arena)+entryCost*len(s.entries) >= s.limit || len(s.entries) >= s.maxEntries {
		return s.flush()
	}
	if cap(s.arena)-len(s.arena) < len(s.arena)-at {
		s.grow()
	}
	return nil
}

// grow enlarges the arena in a few large steps, where append would take many small ones.
func (s *Sorter) grow() {
	more := min(7*len(s.arena), s.limit-len(s.arena)+1024)
	s.entries = slices.Grow(s.entries, len(s.entries)*more/len(s.arena))
	s.arena = slices.Grow(s.arena, more)
}

// Close writes the last run.
func (s *Sorter) Close() error {
	err := s.flush()
	s.shuffle.mu.Lock()
	defer s.shuffle.mu.Unlock()
	s.shuffle.sample.absorb(&s.sample)
	return err
}

func (s *Sorter) flush() error {
	if len(s.entries) == 0 {
		return nil
	}
	arena, entries := append(s.arena, make([]byte, slack)...), s.entries
	s.arena, s.entries = arena[:0], entries[:0]
	s.scratch = slices.Grow(s.scratch[:0], len(entries))
	sortEntries(arena, entries, s.scratch[:len(entries)], 0)

	size := len(arena)
	if top := s.shuffle.options.Top; top > 0 && len(entries) >= top {
		entries, size = entries[:top], 0
		for _, e := range entries {
			size += frameAt(arena, int(e&offsetMask)).end - int(e&offsetMask)
		}
		s.cutoff = strings.Clone(frameAt(arena, int(entries[top-1]&offsetMask)).key(arena))
	}
	if s.runs++; s.runs%runsPerGrowth == 0 {
		s.limit = min(2*s.limit, s.shuffle.space.sortLimit)
	}
	r, err := s.writer.write(int64(size), func() error { return s.copyOut(arena, entries) })
	if err == nil {
		s.shuffle.add(r)
	}
	return err
}

func (s *Sorter) copyOut(arena []byte, entries []entry) error {
	for _, e := range entries {
		at := int(e & offsetMask)
		f := frameAt(arena, at)
		if s.sample.size > 0 {
			s.sample.offer(f.record(arena).Group())
		}
		if err := s.writer.add(arena[at:f.end]); err != nil {
			return err
		}
	}
	return nil
}
