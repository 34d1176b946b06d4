package shuffle

import (
	"fmt"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// What a record costs beyond its frame: its entry, and that entry's place in the scratch space.
const entryCost = 16

// A Sorter collects the records of one worker and writes them out as sorted runs.
type Sorter struct {
	shuffle *Shuffle
	writer  runWriter
	sample  sample

	arena   []byte
	entries []entry
	scratch []entry
	limit   int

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
		limit:      s.space.sortLimit,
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
	if s.cost() >= s.limit || len(s.entries) >= s.maxEntries {
		return s.flush()
	}
	if cap(s.arena)-len(s.arena) < len(s.arena)-at {
		s.grow()
	}
	return nil
}

func (s *Sorter) cost() int { return len(s.arena) + entryCost*len(s.entries) }

// grow enlarges the arena in a few large steps, where append would take many small ones.
func (s *Sorter) grow() {
	const margin = 1.05
	more := min(7, margin*float64(s.limit)/float64(s.cost())-1)
	s.entries = grown(s.entries, int(more*float64(len(s.entries))))
	s.arena = grown(s.arena, int(more*float64(len(s.arena))))
}

// grown is slices.Grow into huge pages, as sorting reads and writes all over them.
func grown[T any](s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	larger := make([]T, len(s)+n)
	raw.PreferHugePages(larger)
	return append(larger[:0], s...)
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
	s.arena = append(s.arena, make([]byte, slack)...)
	arena, entries := s.arena, s.entries
	s.arena, s.entries = arena[:0], entries[:0]
	s.scratch = grown(s.scratch, cap(entries))

	r, err := s.writer.write(int64(len(arena)), func() (err error) {
		sortEntries(arena, entries, s.scratch[:len(entries)], func(sorted []entry) {
			if err == nil {
				err = s.copyOut(arena, sorted)
			}
		})
		return err
	})
	if err == nil {
		s.shuffle.add(r)
	}
	return err
}

// copyOut adds the next entries in key order to the run.
func (s *Sorter) copyOut(arena []byte, entries []entry) error {
	for _, e := range s.withinTop(arena, entries) {
		at := int(e & offsetMask)
		f := frameAt(arena, at)
		if s.sample.size > 0 {
			s.sample.offer(startOf(f.record(arena).Group()))
		}
		if err := s.writer.add(arena[at:f.end]); err != nil {
			return err
		}
	}
	return nil
}

// withinTop returns those of the next entries that Options.Top leaves room for, and sets the cutoff at the last.
func (s *Sorter) withinTop(arena []byte, entries []entry) []entry {
	top := s.shuffle.options.Top
	room := top - int(s.writer.records)
	if top <= 0 || room > len(entries) {
		return entries
	}
	if room > 0 {
		s.cutoff = strings.Clone(frameAt(arena, int(entries[room-1]&offsetMask)).key(arena))
	}
	return entries[:room]
}
