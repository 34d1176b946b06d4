package combine

import (
	"encoding/binary"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// An entry has half of its tag at each end, so that reading the tag brings a small one into the cache whole.
type entry[T any] struct {
	lo     uint64
	record T
	hi     uint64
}

func (e *entry[T]) tag() tag { return tag{e.lo, e.hi} }

const (
	chunkSize    = 1 << 10
	minIndexSize = 1 << 8
)

// A table finds records by key. The entries lie in the order they came, so the
// common keys, which come early, share cache lines, and growing moves none of them.
type table[T any] struct {
	// The low bits of a hash choose a slot of the index, by open addressing. There
	// they give way to an entry's number. Entry 0 is a blank that no key matches.
	index    []uint32
	chunks   [][]entry[T]
	size     uint32 // entries, with the blank
	longKeys []byte // each after its length
	warmth   uint64 // keeps loads from being optimised away
}

func newTable[T any]() table[T] {
	return table[T]{index: make([]uint32, minIndexSize), chunks: [][]entry[T]{make([]entry[T], chunkSize)}, size: 1}
}

func (t *table[T]) at(number uint32) *entry[T] { return &t.chunks[number/chunkSize][number%chunkSize] }

// find returns the entry of a key, or else the free slot of the index where it belongs.
func (t *table[T]) find(key string, want tag) (*entry[T], *uint32) {
	hash, mask := want.hash(), uint32(len(t.index)-1)
	for i := hash; ; i++ {
		slot := &t.index[i&mask]
		if *slot == 0 {
			return nil, slot
		}
		if number := *slot ^ hash&^mask; number <= mask {
			if e := t.at(number); e.lo == want.lo && t.matches(e.tag(), key, want) {
				return e, nil
			}
		}
	}
}

// matches reports whether an entry's tag stands for key, which has the tag want.
func (t *table[T]) matches(have tag, key string, want tag) bool {
	if have.hi < longTag {
		return have == want
	}
	kept := t.longKeys[have.hi-longTag:]
	return string(kept[4:][:binary.LittleEndian.Uint32(kept)]) == key
}

// fetch brings some entries and their keys into the cache. Its loops are short, so that many loads are in flight.
func (t *table[T]) fetch(entries []*entry[T]) {
	var warmth uint64
	for _, e := range entries {
		warmth += e.lo ^ e.hi
	}
	if keys := t.longKeys; len(keys) > 0 {
		for _, e := range entries {
			at := max(e.hi, longTag) - longTag
			warmth += uint64(keys[at] + keys[min(at+32, uint64(len(keys)-1))])
		}
	}
	t.warmth = warmth
}

// insert adds an entry for key at a slot that find returned.
func (t *table[T]) insert(slot *uint32, key string, keyTag tag) *entry[T] {
	if keyTag.hi == longTag {
		keyTag.hi += uint64(len(t.longKeys))
		t.longKeys = append(binary.LittleEndian.AppendUint32(t.longKeys, uint32(len(key))), key...)
	}
	if int(t.size/chunkSize) == len(t.chunks) {
		slab := make([]entry[T], (len(t.chunks)/2+1)*chunkSize)
		raw.PreferHugePages(slab)
		t.chunks = slices.AppendSeq(t.chunks, slices.Chunk(slab, chunkSize))
	}
	e := t.at(t.size)
	e.lo, e.hi, *slot = keyTag.lo, keyTag.hi, keyTag.hash()&^uint32(len(t.index)-1)|t.size
	if t.size++; 2*int(t.size) > len(t.index) {
		t.grow()
	}
	return e
}

func (t *table[T]) grow() {
	t.index = make([]uint32, 2*len(t.index))
	raw.PreferHugePages(t.index)
	clear(t.index) // a page that is read before it is written faults twice
	mask := uint32(len(t.index) - 1)
	for number := uint32(1); number < t.size; number++ {
		hash := t.at(number).tag().hash()
		i := hash
		for t.index[i&mask] != 0 {
			i++
		}
		t.index[i&mask] = hash&^mask | number
	}
}

// reset empties the table, and keeps its memory.
func (t *table[T]) reset() {
	clear(t.index)
	for _, chunk := range t.chunks[:(t.size-1)/chunkSize+1] {
		clear(chunk)
	}
	t.size, t.longKeys = 1, t.longKeys[:0]
}
