package codec

import (
	"encoding/binary"
	"math"
	"net/netip"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// A string in a key ends in a terminator. Where it holds a terminator or an
// escape, that becomes an escape and then the byte plus one.
const (
	terminator = 0x00
	escape     = 0x01
)

// AppendKeyString appends s to a key.
func AppendKeyString(dst []byte, s string) []byte {
	if lo, hi, ok := raw.Head(s); ok && len(s) < 16 && cap(dst)-len(dst) >= 16 {
		keep := &word.Keep[len(s)]
		if specials(lo)&keep[0]|specials(hi)&keep[1] == 0 {
			room := dst[len(dst):][:16]
			binary.LittleEndian.PutUint64(room, lo&keep[0])
			binary.LittleEndian.PutUint64(room[8:], hi&keep[1]) // the zeros after s terminate it
			return dst[:len(dst)+len(s)+1]
		}
	}
	return appendLongKeyString(dst, s)
}

func appendLongKeyString(dst []byte, s string) []byte {
	n := len(s)
	if n < 8 {
		return appendEscaped(dst, s)
	}
	dst, room := reserve(dst, n+1)
	var special uint64
	for i := 0; i < n; i += 8 {
		at := min(i, n-8)
		w := word.Load(s[at:])
		binary.LittleEndian.PutUint64(room[at:], w)
		special |= specials(w)
	}
	if special != 0 {
		return appendEscaped(dst, s)
	}
	room[n] = terminator
	return dst[:len(dst)+n+1]
}

func appendEscaped(dst []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c <= escape {
			dst = append(dst, escape, c+1)
		} else {
			dst = append(dst, c)
		}
	}
	return append(dst, terminator)
}

// AppendKeyBytes appends b to a key, in which nil and empty are equal.
func AppendKeyBytes(dst, b []byte) []byte { return AppendKeyString(dst, raw.String(b)) }

// AppendNilRest appends to a value whether a slice of length n in its key is nil.
func AppendNilRest(dst []byte, n int, isNil bool) []byte {
	if n > 0 {
		return dst
	}
	return AppendBool(dst, isNil)
}

// AppendKeyFloat appends f to a key, in which both zeros are equal, and all
// NaNs are equal and come first.
func AppendKeyFloat(dst []byte, f float64) []byte {
	var ordered uint64
	if !math.IsNaN(f) {
		b := math.Float64bits(f + 0) // -0 + 0 is +0
		ordered = b ^ (uint64(int64(b)>>63) | 1<<63)
	}
	return binary.BigEndian.AppendUint64(dst, ordered)
}

// AppendFloatRest appends to a value what AppendKeyFloat leaves out of f.
func AppendFloatRest(dst []byte, f float64) []byte {
	switch {
	case f == 0:
		return AppendBool(dst, math.Signbit(f))
	case math.IsNaN(f):
		return AppendFloat64(dst, f)
	}
	return dst
}

// AppendKeyAddr appends a to a key, in the order of [netip.Addr.Compare].
func AppendKeyAddr(dst []byte, a netip.Addr) []byte {
	size, ip := a.BitLen()/8, a.As16()
	dst = append(AppendInt(dst, int64(size)), ip[len(ip)-size:]...)
	if a.Is6() {
		dst = AppendKeyString(dst, a.Zone())
	}
	return dst
}

// Invert reverses the order of the key fields that field holds.
func Invert(field []byte) {
	for ; len(field) >= 8; field = field[8:] {
		binary.LittleEndian.PutUint64(field, ^binary.LittleEndian.Uint64(field))
	}
	for i := range field {
		field[i] = ^field[i]
	}
}
