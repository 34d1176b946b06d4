package codec

import (
	"math"
	"math/bits"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// Whether an integer may be negative, as a mask for its sign.
const (
	signed   = 0
	unsigned = math.MaxUint64
)

// integer reads what AppendInt or AppendUint wrote, and fails if it is above limit or below -limit-1.
func (d *Decoder) integer(limit, signMask uint64) uint64 {
	src, pos := d.src, d.pos
	if uint(pos) >= uint(len(src)) {
		d.fail(errShort)
		return 0
	}
	n := uint64(src[pos]^byte(d.invert)) - smallZero
	sign := uint64(int64(n) >> 63)
	d.pos = pos + 1
	if size := int(n^sign) - (smallLimit - 1); size > 0 {
		end := pos + 1 + size
		if end > len(src) {
			d.fail(errShort)
			return 0
		}
		lo, hi, ok := raw.Head(src[pos:])
		if n = lo>>8 | hi<<56; !ok {
			n = word.Short(src[pos+1 : end])
		}
		spare := uint(-8*size) & 63
		n = (bits.ReverseBytes64(n)^d.invert^sign)>>spare ^ sign
		d.pos = end
	}
	if n^sign > limit || sign&signMask != 0 {
		d.fail(errRange)
	}
	return n
}

// Int64 reads what AppendInt wrote.
func (d *Decoder) Int64() int64 { return int64(d.integer(math.MaxInt64, signed)) }

// Int is Int64 for an int.
func (d *Decoder) Int() int { return int(d.integer(math.MaxInt, signed)) }

// Int32 is Int64 for an int32.
func (d *Decoder) Int32() int32 { return int32(d.integer(math.MaxInt32, signed)) }

// Int16 is Int64 for an int16.
func (d *Decoder) Int16() int16 { return int16(d.integer(math.MaxInt16, signed)) }

// Int8 is Int64 for an int8.
func (d *Decoder) Int8() int8 { return int8(d.integer(math.MaxInt8, signed)) }

// Uint64 reads what AppendUint wrote.
func (d *Decoder) Uint64() uint64 { return d.integer(math.MaxUint64, unsigned) }

// Uint is Uint64 for a uint.
func (d *Decoder) Uint() uint { return uint(d.integer(math.MaxUint, unsigned)) }

// Uint32 is Uint64 for a uint32.
func (d *Decoder) Uint32() uint32 { return uint32(d.integer(math.MaxUint32, unsigned)) }

// Uint16 is Uint64 for a uint16.
func (d *Decoder) Uint16() uint16 { return uint16(d.integer(math.MaxUint16, unsigned)) }

// Uint8 is Uint64 for a uint8.
func (d *Decoder) Uint8() uint8 { return uint8(d.integer(math.MaxUint8, unsigned)) }
