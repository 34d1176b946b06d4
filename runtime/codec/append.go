package codec

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// An integer from -smallLimit to smallLimit-1 is one byte, counted from
// smallZero. Any other is a header that gives its sign and length, and then its
// low bytes, highest first.
const (
	smallLimit = 120
	smallZero  = 0x80
	longHeader = smallZero + smallLimit - 1 // plus the length; inverted if negative
	maxIntSize = 1 + 8
)

// AppendBool appends b, in a record or a key.
func AppendBool(dst []byte, b bool) []byte {
	var c byte
	if b {
		c = 1
	}
	return append(dst, c)
}

// AppendInt appends n, in a record or a key.
func AppendInt(dst []byte, n int64) []byte {
	if uint64(n+smallLimit) < 2*smallLimit {
		return append(dst, byte(n)+smallZero)
	}
	return appendLong(dst, n)
}

// AppendUint appends n, in a record or a key, exactly as AppendInt would.
func AppendUint(dst []byte, n uint64) []byte {
	if n > math.MaxInt64 {
		return binary.BigEndian.AppendUint64(append(dst, longHeader+8), n)
	}
	return AppendInt(dst, int64(n))
}

func appendLong(dst []byte, n int64) []byte {
	dst, room := reserve(dst, maxIntSize)
	return dst[:len(dst)+putLong(room, n)]
}

// putLong writes an integer that is not small and returns its size, on which it does not branch.
func putLong(room []byte, n int64) int {
	sign := n >> 63
	size := (bits.Len64(uint64(n^sign)) + 7) >> 3
	binary.BigEndian.PutUint64(room[1:maxIntSize], uint64(n)<<(-8*size&63))
	room[0] = byte(longHeader+size) ^ byte(sign)
	return 1 + size
}

// reserve returns dst and the n bytes that follow it.
func reserve(dst []byte, n int) (grown, room []byte) {
	dst = slices.Grow(dst, n)
	return dst, dst[len(dst):][:n]
}

// AppendFloat32 appends the bits of f to a record.
func AppendFloat32(dst []byte, f float32) []byte {
	return binary.BigEndian.AppendUint32(dst, math.Float32bits(f))
}

// AppendFloat64 appends the bits of f to a record.
func AppendFloat64(dst []byte, f float64) []byte {
	return binary.BigEndian.AppendUint64(dst, math.Float64bits(f))
}

// AppendComplex appends both parts of c to a record.
func AppendComplex(dst []byte, c complex128) []byte {
	return AppendFloat64(AppendFloat64(dst, real(c)), imag(c))
}

// AppendString appends s to a record.
func AppendString(dst []byte, s string) []byte {
	n := len(s)
	if n < 4 || n > 64 {
		return append(AppendInt(dst, int64(n)), s...)
	}
	dst, room := reserve(dst, 1+n)
	room[0] = smallZero + byte(n)
	if n <= 16 {
		copy4to16(room[1:], s)
	} else {
		copy16to64(room[1:], raw.Bytes(s))
	}
	return dst[:len(dst)+1+n]
}

// AppendBytes appends b to a record.
func AppendBytes(dst, b []byte) []byte {
	return append(AppendLen(dst, len(b), b == nil), b...)
}

// AppendLen appends the length that starts a slice or a map in a record.
func AppendLen(dst []byte, n int, isNil bool) []byte {
	if isNil {
		n = -1
	}
	return AppendInt(dst, int64(n))
}
