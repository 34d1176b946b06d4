package row

import (
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// Int64 parses cell i, as do the methods for the other sizes.
func (r *Reader) Int64(i int) int64 { return r.signed(i, math.MaxInt64) }

// Int parses cell i.
func (r *Reader) Int(i int) int { return int(r.signed(i, math.MaxInt)) }

// Int32 parses cell i.
func (r *Reader) Int32(i int) int32 { return int32(r.signed(i, math.MaxInt32)) }

// Int16 parses cell i.
func (r *Reader) Int16(i int) int16 { return int16(r.signed(i, math.MaxInt16)) }

// Int8 parses cell i.
func (r *Reader) Int8(i int) int8 { return int8(r.signed(i, math.MaxInt8)) }

// Uint64 parses cell i.
func (r *Reader) Uint64(i int) uint64 { return r.integer(i, 0, math.MaxUint64) }

// Uint parses cell i.
func (r *Reader) Uint(i int) uint { return uint(r.integer(i, 0, math.MaxUint)) }

// Uint32 parses cell i.
func (r *Reader) Uint32(i int) uint32 { return uint32(r.integer(i, 0, math.MaxUint32)) }

// Uint16 parses cell i.
func (r *Reader) Uint16(i int) uint16 { return uint16(r.integer(i, 0, math.MaxUint16)) }

// Uint8 parses cell i.
func (r *Reader) Uint8(i int) uint8 { return uint8(r.integer(i, 0, math.MaxUint8)) }

func (r *Reader) signed(i int, most uint64) int64 { return int64(r.integer(i, most+1, most)) }

// integer returns, in two's complement, a number from -least to most.
func (r *Reader) integer(i int, least, most uint64) uint64 {
	s := r.inner(i)
	if w, _, ok := raw.Head(s); ok && len(s) <= 8 {
		if n, ok := eightDigits(w, len(s)); ok && n <= most {
			return n
		}
	}
	return r.otherInteger(i, least, most)
}

func (r *Reader) otherInteger(i int, least, most uint64) uint64 {
	unsigned, negative := strings.CutPrefix(r.inner(i), "-")
	n, ok := digits(unsigned)
	var err error
	if !ok {
		var d decimal
		if d, err = r.decimal(r.trimmed(i), true); err == nil {
			negative = d.negative
			n, err = d.magnitude()
		}
	}
	switch {
	case err == nil && negative && n <= least:
		return -n
	case err == nil && !negative && n <= most:
		return n
	case err == nil || errors.Is(err, strconv.ErrRange):
		r.fail(i, "%s is not from %d to %d; give the field a wider type", Show(r.trimmed(i)), int64(-least), most)
	default:
		r.notNumber(i, "an integer", err)
	}
	return 0
}

// eightDigits parses the first n bytes of w.
func eightDigits(w uint64, n int) (uint64, bool) {
	w = (w ^ '0'*word.Ones) << (uint(8-n) * 8 & 63)
	ok := (w+0x76*word.Ones|w)&word.Highs == 0
	w = w * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	w = w * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return w * (10000<<32 + 1) >> 32, ok
}

// digits parses from 1 to 19 digits.
func digits(s string) (uint64, bool) {
	if uint(len(s)-1) >= 19 {
		return 0, false
	}
	head := (len(s)-1)%8 + 1
	w, _, ok := raw.Head(s)
	if !ok {
		w = word.Short(s[:head])
	}
	n, ok := eightDigits(w, head)
	for s = s[head:]; ok && s != ""; s = s[8:] {
		var next uint64
		next, ok = eightDigits(word.Load(s), 8)
		n = n*1e8 + next
	}
	return n, ok
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

var floatPowersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Float64 parses cell i.
func (r *Reader) Float64(i int) float64 {
	n, places, negative, ok := r.fixedPoint(r.inner(i))
	if !ok {
		return r.otherFloat(i, 64)
	}
	f := float64(int64(n)) / floatPowersOfTen[places] // if both are exact, there is just one rounding
	if n > 1<<53 {
		f = divide(n, powersOfTen[places])
	}
	return math.Float64frombits(math.Float64bits(f) | negative<<63)
}

// Float32 parses cell i.
func (r *Reader) Float32(i int) float32 {
	n, places, negative, ok := r.fixedPoint(r.inner(i))
	if !ok || n > 1<<24 || places > 10 { // both must be exact
		return float32(r.otherFloat(i, 32))
	}
	f := float32(n) / float32(powersOfTen[places])
	return math.Float32frombits(math.Float32bits(f) | uint32(negative)<<31)
}

// fixedPoint parses up to 19 digits with at most one decimal mark, unless that could mark thousands.
func (r *Reader) fixedPoint(s string) (n uint64, places int, negative uint64, ok bool) {
	if s == "" {
		return 0, 0, 0, false
	}
	if s[0] == '-' {
		negative = 1
	}
	s = s[negative:]
	mark := byte('.')
	if r.Decimal == ',' {
		mark = ','
	}
	lo, hi, short := raw.Head(s)
	whole := word.First(word.Equal(lo, word.Repeat(mark)))
	if places = len(s) - whole - 1; !short || whole == 8 || places < 1 || places > 8 {
		whole, short = strings.IndexByte(s, mark), false
		places = len(s) - whole - 1
	}
	var fraction uint64
	var fractionOK bool
	switch {
	case whole < 0:
		n, ok = digits(s)
		return n, 0, negative, ok
	case whole == 0 || len(s) > 20 || places == 3 && r.continental():
		return 0, 0, 0, false
	case short: // with no branch on either length
		n, ok = eightDigits(lo, whole)
		fraction, fractionOK = eightDigits(lo>>8>>(uint(whole)*8&63)|hi<<(uint(7-whole)*8&63), places)
	default:
		n, ok = digits(s[:whole])
		fraction, fractionOK = digits(s[whole+1:])
	}
	return n*powersOfTen[places] + fraction, places, negative, ok && fractionOK
}

// divide returns the float that is nearest to n/d, where d is a power of ten.
func divide(n, d uint64) float64 {
	// Take 62 or 63 bits of the quotient, and keep in the last whether anything remained.
	up, down := bits.LeadingZeros64(n), bits.LeadingZeros64(d)
	n <<= up
	quotient, remainder := bits.Div64(n>>2, n<<62, d<<down)
	if remainder != 0 {
		quotient |= 1
	}
	return float64(int64(quotient)) * math.Float64frombits(uint64(1023+down-up-62)<<52)
}

func (r *Reader) otherFloat(i, bitSize int) float64 {
	text := r.trimmed(i)
	unmistakable := len(text) > len("-123.456") && r.Decimal != ',' && !strings.ContainsAny(text, "_xX") // not Go's own spellings
	if unmistakable || isOneOf(strings.TrimLeft(text, "+-"), "NaN", "Inf", "Infinity") {
		if f, err := strconv.ParseFloat(text, bitSize); err == nil {
			return f
		}
	}
	d, err := r.decimal(text, false)
	if err != nil {
		r.notNumber(i, "a number", err)
		return 0
	}
	f, err := strconv.ParseFloat(d.String(), bitSize)
	if err != nil {
		r.fail(i, "%s is too large for a float%d", Show(text), bitSize)
	}
	return f
}

func (r *Reader) notNumber(i int, what string, err error) {
	if errors.Is(err, errTwoReadings) {
		r.fail(i, "%s %w", Show(r.trimmed(i)), err)
	} else {
		r.isNot(i, what)
	}
}
