package row

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

// Int writes n.
func (w *Writer) Int(n int64) {
	if w.next(); n < 0 {
		w.Buf, n = append(w.Buf, '-'), -n
	}
	w.digits(uint64(n))
}

// Uint writes n.
func (w *Writer) Uint(n uint64) {
	w.next()
	w.digits(n)
}

func (w *Writer) digits(n uint64) {
	if n >= 1e8 {
		w.digits(n / 1e8)
		w.word(spread(n%1e8)|'0'*word.Ones, 8)
		return
	}
	d := spread(n)
	zeros := bits.TrailingZeros64(d|1<<56) / 8
	w.word((d|'0'*word.Ones)>>(uint(zeros)*8&63), 8-zeros)
}

// word writes the first n bytes of text.
func (w *Writer) word(text uint64, n int) {
	n += len(w.Buf)
	w.Buf = append(w.Buf, 0, 0, 0, 0, 0, 0, 0, 0)
	binary.LittleEndian.PutUint64(w.Buf[len(w.Buf)-8:], text)
	w.Buf = w.Buf[:n]
}

// spread puts each of the eight digits of n in a byte, halving the lanes three times.
func spread(n uint64) uint64 {
	high := n / 1e4
	n = high | (n-high*1e4)<<32
	high = n * 10486 >> 20 & 0x0000007f0000007f
	return splitPairs(high | (n-high*100)<<16)
}

// splitPairs turns up to four numbers under 100, each with an empty byte after it, into their digits.
func splitPairs(n uint64) uint64 {
	tens := n * 103 >> 10 & 0x000f000f000f000f
	return tens | (n-tens*10)<<8
}

// Float64 writes the fewest digits that read back as f.
func (w *Writer) Float64(f float64) { w.float(f, 64) }

// Float32 writes the fewest digits that read back as f.
func (w *Writer) Float32(f float32) { w.float(float64(f), 32) }

func (w *Writer) float(f float64, bitSize int) {
	w.next()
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
		w.Buf = strconv.AppendFloat(w.Buf, f, 'f', -1, bitSize)
		// Between semicolons, 1.234 would be in doubt.
		if point := len(w.Buf) - 4; w.single == ';' && size >= 1 && size < 1000 && point > start && w.Buf[point] == '.' {
			w.Buf = append(w.Buf, '0')
		}
	}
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
