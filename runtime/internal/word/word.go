// Package word looks at text eight bytes at a time. A word holds its first byte
// lowest, and a test answers in the high bit of each byte.
package word

import (
	"encoding/binary"
	"math/bits"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// Words that have the same bits in every byte.
const (
	Ones  = 0x0101010101010101
	Highs = 0x80 * Ones
	Lows  = 0x7f * Ones
)

// Keep holds the masks that keep the first n bytes of two words.
var Keep = func() (masks [16][2]uint64) {
	for n := range masks {
		masks[n] = [2]uint64{1<<(8*min(n, 8)) - 1, 1<<(8*max(n-8, 0)) - 1}
	}
	return masks
}()

// Load returns the first eight bytes of s.
func Load(s string) uint64 { return binary.LittleEndian.Uint64(raw.Bytes(s)) }

// Short returns the bytes of s, of which there are from one to eight, followed by zeros.
func Short(s string) uint64 {
	if len(s) < 4 {
		return UpTo3(s)
	}
	return From4(s)
}

// UpTo3 is Short for at most three bytes, and small enough to be inlined.
func UpTo3(s string) uint64 {
	w := uint64(s[0])
	if len(s) > 1 {
		w |= uint64(s[1])<<8 | uint64(s[len(s)-1])<<(uint(len(s)-1)*8&63)
	}
	return w
}

// From4 is Short for at least four bytes, and small enough to be inlined.
func From4(s string) uint64 {
	b := raw.Bytes(s)
	return uint64(binary.LittleEndian.Uint32(b)) | uint64(binary.LittleEndian.Uint32(b[len(b)-4:]))<<(uint(len(b)-4)*8&63)
}

// Repeat returns eight copies of c.
func Repeat(c byte) uint64 { return uint64(c) * Ones }

// Equal marks the bytes in which two words agree.
func Equal(a, b uint64) uint64 {
	same := a ^ ^b
	return (same&Lows + Ones) & same & Highs
}

// First returns the index of the first marked byte, or 8.
func First(marks uint64) int { return bits.TrailingZeros64(marks) / 8 }

// FirstOfTwo returns the index of the first marked byte of two words, or 16, without a branch.
func FirstOfTwo(lo, hi uint64) int {
	n := First(lo)
	return n + First(hi)&-(n>>3)
}

// Gather packs the marks of a word into eight bits.
func Gather(marks uint64) uint64 { return marks * 0x0002040810204081 >> 56 }
