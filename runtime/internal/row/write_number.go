package row

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Int writes n.
func (w *Writer) Int(n int64) {
	buf := w.next()
	if n < 0 {
		buf, n = append(buf, '-'), -n
	}
	w.Buf = appendUint(buf, uint64(n))
}

// Uint writes n.
func (w *Writer) Uint(n uint64) { w.Buf = appendUint(w.next(), n) }

// triples holds the three digits of each number under 1000, and above them how many are leading zeros, in bits.
var triples = func() (table [1024]uint32) {
	for n := range 1000 {
		zeros := 3 - len(strconv.Itoa(n))
		table[n] = uint32('0' + n/100 | ('0'+n/10%10)<<8 | ('0'+n%10)<<16 | zeros*8<<24)
	}
	return table
}()

func three(n uint32) uint64 { return uint64(triples[n%1024] & 0xffffff) }
func two(n uint32) uint64   { return uint64(uint16(triples[n%1024] >> 8)) }
func six(n uint32) uint64   { return three(n/1000) | three(n%1000)<<24 }

func appendUint(dst []byte, n uint64) []byte {
	small := uint32(n)
	switch {
	case n < 1e3:
		zeros := triples[small] >> 24
		return appendWord(dst, three(small)>>(zeros&63), int(3-zeros/8))
	case n < 1e6:
		zeros := triples[small/1000%1024] >> 24
		return appendWord(dst, six(small)>>(zeros&63), int(6-zeros/8))
	}
	return appendWord(appendUint(dst, n/1e6), six(uint32(n%1e6)), 6)
}

// appendWord appends the first n bytes of text.
func appendWord(dst []byte, text uint64, n int) []byte {
	return binary.LittleEndian.AppendUint64(dst, text)[:len(dst)+n]
}

// appendMicros appends a point and up to six places, or nothing for 0.
func appendMicros(dst []byte, micros uint32) []byte {
	text := '.' | six(micros)<<8
	return appendWord(dst, text, 8-bits.LeadingZeros64(text^('.'|0x303030303030<<8))/8)
}

// Float64 writes the fewest digits that read back as f.
func (w *Writer) Float64(f float64) { w.float(f, 64) }

// Float32 writes the fewest digits that read back as f.
func (w *Writer) Float32(f float32) { w.float(float64(f), 32) }

func (w *Writer) float(f float64, bitSize int) {
	w.Buf = w.next()
	switch size := math.Abs(f); {
	case !(size <= math.MaxFloat64):
		w.quoteIfJSON()
		w.Buf = append(w.Buf, nonFinite(f)...)
		w.quoteIfJSON()
	case w.syntax == Hadoop:
		w.Buf = appendJavaFloat(w.Buf, f, bitSize)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		w.Buf = strconv.AppendFloat(w.Buf, f, 'e', -1, bitSize)
	default:
		start := len(w.Buf)
		w.Buf = appendFixed(w.Buf, f, bitSize)
		// Between semicolons, 1.234 would be in doubt.
		if point := len(w.Buf) - 4; w.single == ';' && size >= 1 && size < 1000 && point > start && w.Buf[point] == '.' {
			w.Buf = append(w.Buf, '0')
		}
	}
}

// appendFixed has a short way for amounts and measures, which have few decimal places.
func appendFixed(dst []byte, f float64, bitSize int) []byte {
	// No two decimals of 15 digits are the same float64, so if one is f then it is the shortest.
	scaled := math.Abs(f)*1e6 + 0.5
	n := int64(min(scaled, 1e15))
	if bitSize != 64 || n == 1e15 || float64(n)/1e6 != math.Abs(f) {
		return strconv.AppendFloat(dst, f, 'f', -1, bitSize)
	}
	if math.Signbit(f) {
		dst = append(dst, '-')
	}
	return appendMicros(appendUint(dst, uint64(n)/1e6), uint32(uint64(n)%1e6))
}

func (w *Writer) quoteIfJSON() {
	if w.syntax == JSON {
		w.Buf = append(w.Buf, '"')
	}
}

func nonFinite(f float64) string {
	switch {
	case f > 0:
		return "Infinity"
	case f < 0:
		return "-Infinity"
	}
	return "NaN"
}

// appendJavaFloat spells f as Double.toString does: 1.0, 0.001, 1.0E7.
func appendJavaFloat(dst []byte, f float64, bitSize int) []byte {
	format := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-3 || size >= 1e7) {
		format = 'E'
	}
	var room [32]byte
	mantissa, exponent, scientific := strings.Cut(string(strconv.AppendFloat(room[:0], f, format, -1, bitSize)), "E")
	if dst = append(dst, mantissa...); !strings.Contains(mantissa, ".") {
		dst = append(dst, ".0"...)
	}
	if !scientific {
		return dst
	}
	if dst = append(dst, 'E'); exponent[0] == '-' {
		dst = append(dst, '-')
	}
	return append(dst, strings.TrimPrefix(exponent[1:], "0")...)
}
