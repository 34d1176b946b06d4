// Package combine merges the records of a group before they are sorted, for as
// long as that is cheaper than sorting them. It knows keys, and no plan.
package combine

import (
	"errors"
	"reflect"
	"slices"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// ErrKeyChanged is the failure of a merge that breaks its one rule.
var ErrKeyChanged = errors.New("merge changed the key; it may change only the other fields")

const textChunk = 32 << 10

// Config is what a Combiner works with.
type Config[K, T any] struct {
	Key    *codec.Key[K, T]
	Merge  func(into *T, from T) error
	Memory int64
	// Left returns how much input is still to come, as a multiple of what has come.
	Left func() float64
	// Rank returns the place in input order of the records being added. It may change only after Pause.
	Rank func() []byte
	// Emit takes a record that leaves, with the rank of the first one merged into it.
	Emit func(v *T, rank []byte) error
	// Blame is told the record that a failure or a panic concerns.
	Blame func(v *T)
}

// A Combiner serves one goroutine.
type Combiner[K, T any] struct {
	Config[K, T]
	// Added counts the records taken in.
	Added int64

	keyOf     func(*T) string // the table's key, which may lie in encoded
	encoded   []byte
	table     table[T]
	spans     []span
	text      []byte // the free end of the memory that kept records' strings lie in
	used      int64
	entrySize int64
	scratch   []byte

	pending    int
	quickUntil int // while fewer are pending, a record need only be copied
	records    [batchSize]T
	batch      batch
	guesses    [batchSize]*entry[T]

	judge
}

// A span is the entries from one on that came with one rank.
type span struct {
	first uint32
	rank  []byte
}

// New returns an empty combiner.
func New[K, T any](config Config[K, T]) *Combiner[K, T] {
	const indexCost = 24 // at its emptiest
	c := &Combiner[K, T]{
		Config:    config,
		table:     newTable[T](),
		entrySize: int64(reflect.TypeFor[entry[T]]().Size()) + indexCost,
		judge:     judge{trial: firstTrial},
	}
	// A group that is a string needs no encoding to be told from others.
	var isString bool
	if c.keyOf, isString = any(c.Key.Group).(func(*T) string); !isString {
		c.keyOf = func(v *T) string {
			start := len(c.encoded)
			c.encoded, _ = c.Key.AppendKey(c.encoded, v)
			return raw.String(c.encoded[start:])
		}
	}
	return c
}

// Adder returns the function that takes each record. It keeps nothing that the record points to.
func (c *Combiner[K, T]) Adder() func(*T) error {
	return func(v *T) error {
		if n := c.pending; n < c.quickUntil {
			c.records[uint8(n)], c.pending = *v, n+1
			return nil
		}
		if c.resting > 0 {
			c.resting--
			c.Added++
			return c.Emit(v, c.Rank())
		}
		return c.add(v)
	}
}

func (c *Combiner[K, T]) add(v *T) error {
	c.records[c.pending] = *v
	c.pending++
	switch {
	case !c.Key.Flat:
		return c.detach(&c.records[c.pending-1])
	case c.pending == batchSize:
		return c.Pause()
	}
	c.quickUntil = batchSize - 1
	return nil
}

// detach makes a pending record a deep copy, because merge may keep any part
// of it, and charges for the copy as if it did.
func (c *Combiner[K, T]) detach(v *T) error {
	const decodedFactor = 4
	before := c.used
	if err := c.clone(v); err != nil {
		return err
	}
	c.used += decodedFactor*(c.used-before) + c.entrySize
	if c.pending == batchSize || c.used > c.Memory {
		return c.Pause()
	}
	return nil
}

// clone makes v point only to memory of the combiner's own.
func (c *Combiner[K, T]) clone(v *T) (err error) {
	key, keyEnd := c.Key.AppendKey(c.scratch[:0], v)
	if c.scratch, err = c.Key.AppendValue(key, v); err != nil {
		return err
	}
	if len(c.scratch) > len(c.text) {
		c.text = make([]byte, max(len(c.scratch), textChunk))
	}
	kept := raw.String(c.text[:copy(c.text, c.scratch)])
	c.text, c.used = c.text[len(kept):], c.used+int64(len(kept))
	return c.Key.Decode(kept[:keyEnd], kept[keyEnd:], v)
}

// Pause combines the pending records.
func (c *Combiner[K, T]) Pause() error {
	if c.pending == 0 {
		return nil
	}
	if err := c.followRank(); err != nil {
		return err
	}
	before := c.table.size
	if err := c.absorb(); err != nil {
		return err
	}
	c.Added += int64(c.pending)
	pays := c.pays(c.pending, int(c.table.size-before), outlook{
		groups:  float64(c.table.size),
		room:    float64(c.Memory) / float64(c.used+1) * float64(c.table.size),
		records: float64(c.Added) * c.Left(),
	})
	c.pending, c.quickUntil = 0, 0
	if !pays || c.used > c.Memory {
		return c.flush()
	}
	return nil
}

// followRank notes the rank of the entries to come. Records only ever merge into an
// earlier one, so that the first of a group in input order decides how its key is spelt.
func (c *Combiner[K, T]) followRank() error {
	rank := c.Rank()
	if n := len(c.spans); n > 0 {
		switch last := &c.spans[n-1]; {
		case string(rank) < string(last.rank):
			if err := c.flush(); err != nil {
				return err
			}
		case string(rank) == string(last.rank):
			return nil
		case last.first == c.table.size:
			c.spans = c.spans[:n-1]
		}
	}
	c.spans = append(c.spans, span{c.table.size, slices.Clone(rank)})
	return nil
}

// absorb merges or inserts each pending record.
func (c *Combiner[K, T]) absorb() error {
	c.guess()
	failing, merge := -1, c.Merge
	defer func() {
		if failing >= 0 {
			c.Blame(&c.records[failing])
		}
	}()
	for i, e := range c.guesses[:c.pending] {
		failing = i
		if want := c.batch.tags[uint8(i)]; e.lo != want.lo || e.hi != want.hi || e.hi >= longTag {
			var slot *uint32
			if e, slot = c.table.find(c.batch.keys[i], want); e == nil {
				if err := c.insert(i, slot, want); err != nil {
					return err
				}
				continue
			}
		}
		if err := merge(&e.record, c.records[uint8(i)]); err != nil {
			return err
		}
	}
	failing = -1
	return nil
}

// guess finds the entry that each pending record most likely has, and brings it into the cache.
func (c *Combiner[K, T]) guess() {
	c.encoded = c.encoded[:0]
	keyOf, records := c.keyOf, c.records[:c.pending]
	for i := range records {
		c.batch.keys[uint8(i)] = keyOf(&records[i])
	}
	c.batch.guess(c.pending, c.table.index)

	chunks, guesses := c.table.chunks, c.guesses[:c.pending]
	for i, number := range c.batch.numbers[:len(guesses)] {
		guesses[i] = &chunks[number/chunkSize][number%chunkSize]
	}
	c.table.fetch(guesses)
}

func (c *Combiner[K, T]) insert(i int, slot *uint32, keyTag tag) error {
	err := c.clone(&c.records[i])
	c.table.insert(slot, c.batch.keys[i], keyTag).record = c.records[i]
	if c.used += c.entrySize; keyTag.hi == longTag {
		c.used += int64(len(c.batch.keys[i]))
	}
	return err
}

// Close emits all that the combiner holds.
func (c *Combiner[K, T]) Close() error {
	if err := c.Pause(); err != nil {
		return err
	}
	return c.flush()
}

func (c *Combiner[K, T]) flush() error {
	for number := uint32(1); number < c.table.size; number++ {
		for len(c.spans) > 1 && c.spans[1].first <= number {
			c.spans = c.spans[1:]
		}
		e := c.table.at(number)
		c.encoded = c.encoded[:0]
		if key := c.keyOf(&e.record); !c.table.matches(e.tag(), key, tagOf(key)) {
			c.Blame(&e.record)
			return ErrKeyChanged
		}
		if err := c.Emit(&e.record, c.spans[0].rank); err != nil {
			return err
		}
	}
	c.table.reset()
	c.spans, c.used = nil, 0
	return nil
}
