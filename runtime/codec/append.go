package codec

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"time"
)

// An integer from -smallLimit to smallLimit-1 is one byte, counted from
// smallZero. Any other is a header that gives its sign and length, and then its
// low bytes, highest first.
const (
	smallLimit = 120
	smallZero  = 0x80
	longHeader = smallZero + smallLimit - 1 // plus the length; inverted if negative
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
	return appendLong(dst, uint64(n), uint64(n>>63))
}

// AppendUint appends n, in a record or a key, exactly as AppendInt would.
func AppendUint(dst []byte, n uint64) []byte {
	if n < smallLimit {
		return append(dst, byte(n)+smallZero)
	}
	return appendLong(dst, n, 0)
}

// appendLong does not branch on the length of n. The sign is all ones or zero.
func appendLong(dst []byte, n, sign uint64) []byte {
	size := (bits.Len64(n^sign) + 7) >> 3
	dst, room := reserve(dst, 9)
	room[0] = byte(longHeader+size) ^ byte(sign)
	binary.BigEndian.PutUint64(room[1:], n<<((64-8*size)&63))
	return dst[:len(dst)+1+size]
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
	return append(AppendUint(dst, uint64(len(s))), s...)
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

// AppendTime appends the instant and the offset of t to a record.
func AppendTime(dst []byte, t time.Time) []byte {
	return AppendTimeRest(AppendKeyTime(dst, t), t)
}
