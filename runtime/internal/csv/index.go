package csv

import (
	"encoding/binary"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

const (
	chunk  = 64         // bytes, for which a word has a bit each
	window = 32 * chunk // bytes that an index moves by
	step   = 56         // bits that one load gives, wherever it starts
)

// A bitmap has a bit for each byte of a window and of the chunk after it.
type bitmap [(window + chunk) / 8]byte

// from returns step bits, from bit i of the window on.
func (b *bitmap) from(i uint) uint64 {
	return binary.LittleEndian.Uint64(b[i%window/8:]) >> (i % 8) & (1<<step - 1)
}

func (b *bitmap) chunk(n int) uint64     { return binary.LittleEndian.Uint64(b[n*8:]) }
func (b *bitmap) set(n int, bits uint64) { binary.LittleEndian.PutUint64(b[n*8:], bits) }

// mark sets the bits of the bytes that are c in some whole chunks, and reports whether there are any.
func (b *bitmap) mark(text string, c byte) bool {
	const sparse = 64 // bytes apart, from which it is faster to seek each
	count := strings.Count(text, string(rune(c)))
	if count*sparse > len(text) {
		b.markWords(text, c)
		return true
	}
	clear(b[:])
	for n, at := 0, uint(0); n < count; n, at = n+1, at+1 {
		at += uint(strings.IndexByte(text[at:], c))
		b[at/8] |= 1 << (at % 8)
	}
	return count > 0
}

func (b *bitmap) markWords(text string, c byte) {
	chunks, cs := raw.Bytes(text), word.Repeat(c)
	matches := func(s []byte) uint64 { return word.Equal(binary.LittleEndian.Uint64(s), cs) }
	for n := range min(len(b)/8, len(chunks)/chunk) {
		s := (*[chunk]byte)(chunks[n*chunk : (n+1)*chunk])
		b.set(n, transpose(matches(s[:])>>7|matches(s[8:])>>6|matches(s[16:])>>5|matches(s[24:])>>4|
			matches(s[32:])>>3|matches(s[40:])>>2|matches(s[48:])>>1|matches(s[56:])))
	}
}

// transpose moves bit i of byte j to bit j of byte i.
func transpose(x uint64) uint64 {
	t := (x ^ x>>7) & 0x00aa00aa00aa00aa
	x ^= t ^ t<<7
	t = (x ^ x>>14) & 0x0000cccc0000cccc
	x ^= t ^ t<<14
	t = (x ^ x>>28) & 0x00000000f0f0f0f0
	return x ^ t ^ t<<28
}

// An index marks where cells end in a window of a text, without a branch on any byte.
type index struct {
	separators bitmap // those outside quotes
	stops      bitmap // line ends outside quotes, the text's end, and quotes that RFC 4180 would not put there
	quotes     bitmap

	base  int
	carry quoting // at the end of the window

	// Quoted and Escaped are set once the text has shown a quote, and a doubled one.
	Quoted, Escaped bool
}

// quoting is what a chunk must know of the text before it.
type quoting struct {
	inside uint64 // all ones or all zeros
	inCell uint64 // 1 if the last byte was not one that an opening quote may follow
	closed uint64 // 1 if it was a closing quote
}

// build indexes the window that starts at base.
func (x *index) build(text string, base int, separator byte, before quoting) {
	x.base, text = base, text[base:min(base+window+chunk, len(text))]
	end := len(text)
	if end%chunk != 0 || end == 0 {
		var padded [window + chunk]byte
		copy(padded[:], text)
		text = string(padded[:end-end%chunk+chunk])
	}
	x.separators.mark(text, separator)
	x.stops.mark(text, '\n')
	if strings.Contains(text, "\r") {
		var returns bitmap
		returns.mark(text, '\r')
		for n := range len(text) / chunk {
			x.stops.set(n, x.stops.chunk(n)|returns.chunk(n))
		}
	}
	if x.quotes.mark(text, '"') || before.inside|before.closed != 0 {
		x.Quoted = true
		x.maskQuoted(len(text)/chunk, before)
	} else if end > window {
		x.carry = quoting{inCell: ^(x.separators.chunk(window/chunk-1) | x.stops.chunk(window/chunk-1)) >> 63}
	}
	if end < window+chunk {
		x.stops[end/8] |= 1 << (end % 8)
	}
}

func (x *index) maskQuoted(chunks int, q quoting) {
	var doubled uint64
	for n := range chunks {
		separators, stops, quotes := x.separators.chunk(n), x.stops.chunk(n), x.quotes.chunk(n)
		inside := runningParity(quotes) ^ q.inside
		opens, closes, text := quotes&inside, quotes&^inside, ^(separators | stops | quotes)
		afterClose := closes<<1 | q.closed
		stray := opens&(text<<1|q.inCell) | afterClose&text
		doubled |= afterClose & quotes
		x.separators.set(n, separators&^inside)
		x.stops.set(n, stops&^inside|stray)
		if q = (quoting{-(inside >> 63), text >> 63, closes >> 63}); n == window/chunk-1 {
			x.carry = q
		}
	}
	x.Escaped = x.Escaped || doubled != 0
}

// runningParity sets each bit that has an odd number of set bits at or below it.
func runningParity(bits uint64) uint64 {
	bits ^= bits << 1
	bits ^= bits << 2
	bits ^= bits << 4
	bits ^= bits << 8
	bits ^= bits << 16
	return bits ^ bits<<32
}
