package shuffle

// An entry stands for a frame while an arena is sorted. Its high bits are one
// column of the key and its low bits the frame's offset, so entries that
// compare as numbers are in key order, and ties are in the order they came.
type entry = uint64

const (
	maxArena   = 1 << columnShift
	offsetMask = maxArena - 1

	// Up to this many entries, counting digits costs more than it saves.
	maxInsertion = 48
	// This many frames are fetched at once, so that their cache misses overlap.
	fetchAhead = 128
)

// sortEntries sorts the entries of an arena, and yields them a few at a time,
// while their frames are still in the cache. It takes scratch to be as long as entries.
func sortEntries(arena []byte, entries, scratch []entry, yield func([]entry)) {
	s := sorting{arena: arena, entries: entries, scratch: scratch, yield: yield}
	s.sort(0, len(entries), 0)
	s.yieldUpTo(len(entries))
}

type sorting struct {
	arena            []byte
	entries, scratch []entry
	yield            func([]entry)

	yielded int
	warmth  byte // keeps loads from being optimised away
}

// sort sorts the entries from lo to hi, whose keys agree on their first depth bytes.
func (s *sorting) sort(lo, hi, depth int) {
	entries := s.entries[lo:hi]
	depth, distinct := s.loadColumn(entries, depth)
	if !distinct {
		return
	}
	if len(entries) <= maxInsertion {
		insertionSort(entries)
	} else {
		radixSort(entries, s.scratch)
	}
	fetched := 0
	if len(entries) <= fetchAhead { // they have just been read
		fetched = len(entries)
	}
	for i := 0; i < len(entries); {
		if i >= fetched {
			s.yieldUpTo(lo + i)
			fetched = min(i+fetchAhead, len(entries))
			s.fetch(entries[i:fetched])
		}
		first := i
		for i++; i < len(entries) && entries[i]^entries[first] <= offsetMask; {
			i++
		}
		if i-first > 1 {
			s.sort(lo+first, lo+i, depth+columnBytes)
		}
	}
}

// fetch brings the start of each frame into the cache.
func (s *sorting) fetch(entries []entry) {
	const twoLines = 128
	arena, warmth, reach := s.arena, s.warmth, min(len(s.arena)/len(s.entries), twoLines)
	for _, e := range entries {
		at := int(e & offsetMask)
		warmth += arena[at] + arena[min(at+reach/2, len(arena)-1)] + arena[min(at+reach, len(arena)-1)]
	}
	s.warmth = warmth
}

func (s *sorting) yieldUpTo(n int) {
	s.yield(s.entries[s.yielded:n])
	s.yielded = n
}

// loadColumn finds the first place from depth on where two of the keys differ, if there is one,
// and gives each entry its column from there. It takes one pass, as that place is usually plain early.
func (s *sorting) loadColumn(entries []entry, depth int) (at int, distinct bool) {
	arena := s.arena
	first := frameAt(arena, int(entries[0]&offsetMask))
	rest := first.keyEnd - first.start - depth
	if rest <= 0 {
		return depth, false
	}
	model, shared, stale := arena[first.start+depth:], rest, 0
	for i, e := range entries {
		if i%fetchAhead == 0 && len(entries) > fetchAhead {
			s.fetch(entries[i:min(i+fetchAhead, len(entries))])
		}
		f := frameAt(arena, int(e&offsetMask))
		if n := sharedPrefix(model, arena[f.start+depth:], shared); n < shared {
			shared, stale = n, i
		}
		entries[i] = column(arena, f.start+depth+shared, f.keyEnd) | e&offsetMask
	}
	for i, e := range entries[:stale] {
		f := frameAt(arena, int(e&offsetMask))
		entries[i] = column(arena, f.start+depth+shared, f.keyEnd) | e&offsetMask
	}
	return depth + shared, shared < rest
}

func insertionSort(entries []entry) {
	for i, e := range entries {
		for ; i > 0 && entries[i-1] > e; i-- {
			entries[i] = entries[i-1]
		}
		entries[i] = e
	}
}

// radixSort sorts entries by their column, lowest byte first, which has no branch to mispredict.
func radixSort(entries, scratch []entry) {
	var counts [columnBytes][256]uint32
	for _, e := range entries {
		counts[0][uint8(e>>columnShift)]++
		counts[1][uint8(e>>(columnShift+8))]++
		counts[2][uint8(e>>(columnShift+16))]++
		counts[3][uint8(e>>(columnShift+24))]++
		counts[4][uint8(e>>(columnShift+32))]++
	}
	from, to := entries, scratch[:len(entries)]
	for digit := range counts {
		next, shift := &counts[digit], uint(columnShift+8*digit)&63
		if int(next[uint8(from[0]>>shift)]) == len(from) {
			continue
		}
		var sum uint32
		for i, n := range next {
			next[i], sum = sum, sum+n
		}
		for _, e := range from {
			b := uint8(e >> shift)
			to[next[b]] = e
			next[b]++
		}
		from, to = to, from
	}
	if &from[0] != &entries[0] {
		copy(entries, from)
	}
}
