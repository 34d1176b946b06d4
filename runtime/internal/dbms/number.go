package dbms

import (
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// A number is 0.digits times ten to the power of point. Its digits neither
// start nor end with a zero, so equal numbers are equal values of this type.
type number struct {
	negative bool
	digits   string
	point    int
}

// parseNumber reads a decimal number, which may have an exponent.
func parseNumber(text string) (n number, ok bool) {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, err := strconv.ParseInt(text[i+1:], 10, 24)
		if err != nil {
			return number{}, false
		}
		text, n.point = text[:i], int(exponent)
	}
	if text, n.negative = strings.CutPrefix(text, "-"); !n.negative {
		text = strings.TrimPrefix(text, "+")
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := whole + fraction
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return number{}, false
	}
	digits = strings.TrimLeft(digits, "0")
	n.point += len(digits) - len(fraction)
	if n.digits = strings.TrimRight(digits, "0"); n.digits == "" {
		return number{}, true
	}
	return n, true
}

// shortest returns the fewest digits that a field of that kind reads back as f.
func shortest(f float64, field sqlgen.Kind) string {
	if field == sqlgen.Float32 {
		return strconv.FormatFloat(f, 'f', -1, 32)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// numerized reports whether SQLite would store text as a number that reads back differently.
func numerized(text string) bool {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return false
	}
	_, ok := parseNumber(strings.TrimSpace(text))
	return ok
}
