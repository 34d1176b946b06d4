package codec

import "math/bits"

// integer returns the low 64 bits of an integer, and a sign of all ones or zero.
func (d *Decoder) integer() (n, sign uint64) {
	src, pos := d.src, d.pos
	if uint(pos) >= uint(len(src)) {
		d.fail(errShort)
		return 0, 0
	}
	small := int64(src[pos]^byte(d.invert)) - smallZero
	sign = uint64(small >> 63)
	size := int(uint64(small)^sign) - (smallLimit - 1)
	if size <= 0 {
		d.pos++
		return uint64(small), sign
	}
	end := pos + 1 + size
	switch {
	case end > len(src):
		d.fail(errShort)
		return 0, 0
	case end >= 8:
		n = bits.ReverseBytes64(load64(src[end-8:]))
	default:
		for i := pos + 1; i < end; i++ {
			n = n<<8 | uint64(src[i])
		}
	}
	d.pos = end
	body := ^uint64(0) >> ((64 - 8*size) & 63)
	return (n^d.invert)&body | sign&^body, sign
}

// signed reads an integer that must fit in size bits.
func (d *Decoder) signed(size uint) uint64 {
	n, sign := d.integer()
	if (n^sign)>>((size-1)&63) != 0 {
		d.fail(errRange)
	}
	return n
}

// unsigned reads an integer that must fit in size bits.
func (d *Decoder) unsigned(size uint) uint64 {
	n, sign := d.integer()
	if sign|n>>size != 0 {
		d.fail(errRange)
	}
	return n
}

// Int64 reads what AppendInt wrote.
func (d *Decoder) Int64() int64 { return int64(d.signed(64)) }

// Int is Int64 for an int.
func (d *Decoder) Int() int { return int(d.signed(bits.UintSize)) }

// Int32 is Int64 for an int32.
func (d *Decoder) Int32() int32 { return int32(d.signed(32)) }

// Int16 is Int64 for an int16.
func (d *Decoder) Int16() int16 { return int16(d.signed(16)) }

// Int8 is Int64 for an int8.
func (d *Decoder) Int8() int8 { return int8(d.signed(8)) }

// Uint64 reads what AppendUint wrote.
func (d *Decoder) Uint64() uint64 { return d.unsigned(64) }

// Uint is Uint64 for a uint.
func (d *Decoder) Uint() uint { return uint(d.unsigned(bits.UintSize)) }

// Uint32 is Uint64 for a uint32.
func (d *Decoder) Uint32() uint32 { return uint32(d.unsigned(32)) }

// Uint16 is Uint64 for a uint16.
func (d *Decoder) Uint16() uint16 { return uint16(d.unsigned(16)) }

// Uint8 is Uint64 for a uint8.
func (d *Decoder) Uint8() uint8 { return uint8(d.unsigned(8)) }
