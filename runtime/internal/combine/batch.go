package combine

import "slices"

// Keys are looked up this many at a time, so that their cache misses overlap.
const batchSize = 256

// A batch is the keys of the pending records, and what the index says of them.
type batch struct {
	keys    []byte
	ends    [batchSize + 1]int
	tags    [batchSize]tag
	hashes  [batchSize]uint32
	numbers [batchSize]uint32
}

func (b *batch) key(i int) []byte { return b.keys[b.ends[i]:b.ends[i+1]] }

// guess finds the entry that each of the first n keys most likely has.
func (b *batch) guess(n int, index []uint32) {
	b.keys = slices.Grow(b.keys, tagSize)
	keys, start, mask := b.keys[:cap(b.keys)], 0, uint32(len(index)-1)
	for i, end := range b.ends[1 : n+1] {
		var t tag
		if end-start < tagSize {
			t = shortTag((*[tagSize]byte)(keys[start:]), end-start)
		} else {
			t = tagOf(keys[start:end])
		}
		b.tags[uint8(i)], b.hashes[uint8(i)], start = t, t.hash(), end
	}
	for i, hash := range b.hashes[:n] { // a loop this short has many loads in flight
		b.numbers[uint8(i)] = index[hash&mask]
	}
	for i, hash := range b.hashes[:n] {
		number := min(b.numbers[uint8(i)]^hash&^mask, index[(hash+1)&mask]^hash&^mask)
		if number > mask {
			number = 0
		}
		b.numbers[uint8(i)] = number
	}
}
