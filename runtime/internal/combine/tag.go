package combine

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

// A tag identifies a key. A short key is its own tag: its bytes, zeros, and one more
// than its length in the last byte. A longer one is its hash and where it is kept.
type tag struct{ lo, hi uint64 }

const (
	tagSize     = 16
	lengthShift = 56
	longTag     = 0xFF << lengthShift
)

// Seeds are random, so no input can be made to collide.
var (
	longSeed  = maphash.MakeSeed()
	shortSeed = tag{rand.Uint64(), rand.Uint64()}
)

func tagOf(key string) tag {
	if len(key) >= tagSize {
		return tag{maphash.String(longSeed, key), longTag}
	}
	var head [tagSize]byte
	copy(head[:], key)
	return shortTag(binary.LittleEndian.Uint64(head[:]), binary.LittleEndian.Uint64(head[8:]), len(key))
}

// shortTag returns the tag of the first n bytes of two words.
func shortTag(lo, hi uint64, n int) tag {
	keep := &word.Keep[uint(n)%tagSize]
	return tag{lo & keep[0], hi&keep[1] | uint64(n+1)<<lengthShift}
}

func (t tag) hash() uint32 {
	hi, lo := bits.Mul64(t.lo^shortSeed.lo, min(t.hi, longTag)^shortSeed.hi)
	return uint32((hi ^ lo) * 0x9E3779B97F4A7C15 >> 32)
}
