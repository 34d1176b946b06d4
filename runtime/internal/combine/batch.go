package combine

import "github.com/reducegen/reducegen/runtime/internal/raw"

// Keys are looked up this many at a time, so that their cache misses overlap.
const batchSize = 256

// A batch is the keys of the pending records, and what the index says of them.
type batch struct {
	keys    [batchSize]string
	tags    [batchSize]tag
	hashes  [batchSize]uint32
	numbers [batchSize]uint32
}

// guess finds the entry that each of the first n keys most likely has.
func (b *batch) guess(n int, index []uint32) {
	for i, key := range b.keys[:n] {
		var t tag
		if lo, hi, ok := raw.Head(key); ok && len(key) < tagSize {
			t = shortTag(lo, hi, len(key))
		} else {
			t = tagOf(key)
		}
		b.tags[uint8(i)], b.hashes[uint8(i)] = t, t.hash()
	}
	mask := uint32(len(index) - 1)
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
