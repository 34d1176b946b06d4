package dataio

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf16"
	"unicode/utf8"
)

// Java's strings are UTF-16, and writeUTF spells each 16-bit unit as UTF-8 would
// spell a character. A surrogate without its partner has no UTF-8, so in a Go
// string it keeps those three bytes, and is written back as it came.

// UTF writes v as DataOutput.writeUTF does. It fails if v is not UTF-8 or takes more than 65,535 bytes.
func (w *Writer) UTF(v string) {
	w.Short(0)
	start := len(w.Data)
	valid := eachUnit(v, func(unit rune) {
		if unit == 0 {
			w.Data = append(w.Data, 0xc0, 0x80)
		} else {
			w.Data = appendRune(w.Data, unit)
		}
	})
	size := len(w.Data) - start
	binary.BigEndian.PutUint16(w.Data[start-2:], uint16(size))
	switch {
	case !valid:
		w.Fail(fmt.Errorf("%.40q is not UTF-8, which writeUTF needs; store it as Text", v))
	case size > math.MaxUint16:
		w.Fail(fmt.Errorf("%.40q takes %d bytes and writeUTF holds %d; store it as Text", v, size, math.MaxUint16))
	}
}

// UTF reads a string as DataInput.readUTF does.
func (r *Reader) UTF() string {
	src := r.rawUTF()
	if utf8.ValidString(src) {
		return src
	}
	text := make([]byte, 0, len(src))
	for src != "" {
		unit, size := decodeUnit(src)
		if size == 0 {
			r.Fail(errors.New("a string is not in the form that writeUTF gives"))
			return ""
		}
		next, nextSize := decodeUnit(src[size:])
		if pair := utf16.DecodeRune(unit, next); pair != utf8.RuneError {
			unit, size = pair, size+nextSize
		}
		text, src = appendRune(text, unit), src[size:]
	}
	return string(text)
}

func (r *Reader) rawUTF() string { return r.Raw(int(uint16(r.Short()))) }

// CompareUTF reads what [Writer.UTF] wrote from a and b, and orders the two as String.compareTo does.
func CompareUTF(a, b *Reader) int {
	x, y := a.rawUTF(), b.rawUTF()
	for {
		unitX, sizeX := decodeUnit(x)
		unitY, sizeY := decodeUnit(y)
		if sizeX == 0 || sizeY == 0 {
			return cmp.Compare(x, y)
		}
		if unitX != unitY {
			return cmp.Compare(unitX, unitY)
		}
		x, y = x[sizeX:], y[sizeY:]
	}
}

// HashUTF is Java's String.hashCode.
func HashUTF(v string) (hash int32) {
	eachUnit(v, func(unit rune) { hash = 31*hash + unit })
	return hash
}

// eachUnit visits the UTF-16 units of a Go string, and reports whether that was all of it.
func eachUnit(s string, visit func(unit rune)) bool {
	for s != "" {
		r, size := decodeRune(s)
		switch {
		case size == 0:
			return false
		case r > math.MaxUint16:
			high, low := utf16.EncodeRune(r)
			visit(high)
			visit(low)
		default:
			visit(r)
		}
		s = s[size:]
	}
	return true
}

// decodeUnit is decodeRune that also knows the two bytes with which writeUTF spells NUL.
func decodeUnit(s string) (unit rune, size int) {
	if len(s) >= 2 && s[:2] == "\xc0\x80" {
		return 0, 2
	}
	return decodeRune(s)
}

// decodeRune decodes a character or a surrogate. The size of anything else is zero.
func decodeRune(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xed && s[1]&0xc0 == 0x80 && s[2]&0xc0 == 0x80 {
		return 0xd000 | rune(s[1]&0x3f)<<6 | rune(s[2]&0x3f), 3
	}
	if r, size = utf8.DecodeRuneInString(s); r == utf8.RuneError && size == 1 {
		return 0, 0
	}
	return r, size
}

func appendRune(dst []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(dst, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
	}
	return utf8.AppendRune(dst, r)
}
