package codec

import (
	"math"
	"net/netip"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// Invert starts or ends a descending field of a key.
func (d *Decoder) Invert() { d.invert = ^d.invert }

// Offset returns how many bytes have been read. After a failure that is all of them.
func (d *Decoder) Offset() int { return d.pos }

// FinishKey is Finish for the decoders of a key and its value. It ignores any
// bytes after the key.
func FinishKey(key, value *Decoder, name string) error {
	if key.err != nil {
		return key.describe("the key of " + name)
	}
	return value.Finish(name)
}

// KeyText reads what AppendKeyString wrote.
func (d *Decoder) KeyText() string {
	rest, n := d.src[d.pos:], 0
	if lo, hi, ok := raw.Head(rest); ok {
		n = word.FirstOfTwo(specials(lo), specials(hi)) // most strings end within them
	}
	if n < len(rest) && rest[n] > escape {
		n = d.nextSpecial(d.pos+n) - d.pos
	}
	if n < len(rest) && rest[n] == terminator && d.invert == 0 {
		d.pos += n + 1
		return rest[:n]
	}
	return raw.String(d.KeyBytes())
}

// KeyBytes returns a copy of what AppendKeyBytes wrote. It is never nil.
func (d *Decoder) KeyBytes() []byte {
	start := d.pos
	if d.SkipKeyText(); d.err != nil {
		return []byte{}
	}
	escaped, invert := d.src[start:d.pos-1], byte(d.invert)
	b := make([]byte, 0, len(escaped))
	for i := 0; i < len(escaped); i++ {
		c := escaped[i] ^ invert
		if c == escape {
			i++
			c = escaped[i] ^ invert - 1
		}
		b = append(b, c)
	}
	return b
}

// SkipKeyText passes over a string or bytes in a key.
func (d *Decoder) SkipKeyText() {
	for invert := byte(d.invert); ; {
		at := d.nextSpecial(d.pos)
		switch {
		case at < len(d.src) && d.src[at]^invert == terminator:
			d.pos = at + 1
			return
		case at+1 >= len(d.src):
			d.fail(errShort)
			return
		case d.src[at+1]^invert-1 > escape:
			d.fail(errEscape)
			return
		}
		d.pos = at + 2
	}
}

// nextSpecial returns the index of the first terminator or escape from i on, or the length of the input.
func (d *Decoder) nextSpecial(i int) int {
	src := d.src
	for ; i+8 <= len(src); i += 8 {
		if found := specials(word.Load(src[i:]) ^ d.invert); found != 0 {
			return i + word.First(found)
		}
	}
	for i < len(src) && src[i]^byte(d.invert) > escape {
		i++
	}
	return i
}

// Skip passes over n bytes of a key.
func (d *Decoder) Skip(n int) { d.take(uint64(n)) }

// NilRest reads what AppendNilRest wrote and returns s, nil or an empty slice.
func NilRest[S ~[]E, E any](d *Decoder, s S) S {
	switch {
	case len(s) > 0:
		return s
	case d.Bool():
		return nil
	}
	return S{}
}

// KeyFloat reads what AppendKeyFloat wrote.
func (d *Decoder) KeyFloat() float64 {
	ordered := d.fixed64()
	return math.Float64frombits(ordered ^ (uint64(int64(^ordered)>>63) | 1<<63))
}

// FloatRest reads what AppendFloatRest wrote and returns f as it first was.
func (d *Decoder) FloatRest(f float64) float64 {
	switch {
	case f == 0 && d.Bool():
		return math.Copysign(0, -1)
	case math.IsNaN(f):
		return d.Float64()
	}
	return f
}

// KeyAddr reads what AppendKeyAddr wrote.
func (d *Decoder) KeyAddr() netip.Addr {
	var ip [16]byte
	switch d.Int() {
	case 0:
	case 4:
		d.Fill(ip[:4])
		return netip.AddrFrom4([4]byte(ip[:4]))
	case 16:
		d.Fill(ip[:])
		return netip.AddrFrom16(ip).WithZone(d.KeyText())
	default:
		d.fail(errRange)
	}
	return netip.Addr{}
}
