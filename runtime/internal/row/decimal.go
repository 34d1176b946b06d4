package row

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

var errTwoReadings = errors.New("may have a thousands mark or a decimal mark; say which with input.DecimalPoint or input.DecimalComma")

// A decimal is a number as a person wrote it, less its marks.
type decimal struct {
	negative        bool
	whole, fraction string
	exponent        int
}

// decimal reads text with the dialect's decimal mark, or else with the only one that makes sense.
func (r *Reader) decimal(text string, integer bool) (decimal, error) {
	point, pointOK := readDecimal(text, '.')
	comma, commaOK := readDecimal(text, ',')
	pointOK, commaOK = pointOK && r.Decimal != ',', commaOK && r.Decimal != '.'
	switch {
	case !pointOK && !commaOK:
		return decimal{}, strconv.ErrSyntax
	case !pointOK:
		return comma, nil
	case !commaOK || point == comma:
		return point, nil
	}
	// What is left is like 1.234 or 1,234. Programs write points, so points get the benefit of the doubt.
	hasPoint := point.fraction != ""
	switch continental := r.continental(); {
	case !continental && (hasPoint || integer):
		return point, nil
	case continental && hasPoint && integer && point.fraction != "000":
		return comma, nil
	}
	return decimal{}, errTwoReadings
}

func (r *Reader) continental() bool {
	if r.Continental != nil && !r.Continental() {
		r.Continental = nil // so as not to ask again
	}
	return r.Continental != nil
}

// DecimalMark returns the decimal mark that a number proves its file to use, or 0.
func DecimalMark(text string) byte {
	text = strings.TrimSpace(text)
	_, point := readDecimal(text, '.')
	_, comma := readDecimal(text, ',')
	switch {
	case point && !comma:
		return '.'
	case comma && !point:
		return ','
	}
	return 0
}

func readDecimal(s string, mark byte) (d decimal, ok bool) {
	s, d.negative = cutSign(s)
	if e := strings.IndexAny(s, "eE"); e >= 0 {
		exponent, err := strconv.ParseInt(s[e+1:], 10, 16)
		if err != nil {
			return d, false
		}
		d.exponent, s = int(exponent), s[:e]
	}
	d.whole = s
	if at := strings.IndexByte(s, mark); at >= 0 {
		d.whole, d.fraction = s[:at], s[at+1:]
	}
	d.whole, ok = ungroup(d.whole)
	return d, ok && leadingDigits(d.fraction) == len(d.fraction) && len(d.whole)+len(d.fraction) > 0
}

// cutSign also knows the ledger's ways to write -450: (450) and 450-.
func cutSign(s string) (unsigned string, negative bool) {
	switch sign, size := utf8.DecodeRuneInString(s); {
	case strings.ContainsRune("+-\u2212", sign):
		return s[size:], sign != '+'
	case sign == '(' && strings.HasSuffix(s, ")"):
		return s[1 : len(s)-1], true
	}
	return strings.CutSuffix(s, "-")
}

// ungroup takes the thousands marks out of 1,234,567, or the Indian 12,34,567.
func ungroup(s string) (string, bool) {
	first := leadingDigits(s)
	if first == len(s) {
		return s, true
	}
	mark, _ := utf8.DecodeRuneInString(s[first:])
	if first == 0 || first > 3 || s[0] == '0' || !strings.ContainsRune(",. '\u2019\u00a0\u202f\u2009", mark) {
		return "", false
	}
	groups := strings.Split(s, string(mark))
	for i, group := range groups[1:] {
		indian := mark == ',' && len(group) == 2 && i+2 < len(groups) && len(groups[i]) <= 2
		if leadingDigits(group) != len(group) || len(group) != 3 && !indian {
			return "", false
		}
	}
	return strings.Join(groups, ""), true
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && s[n]-'0' < 10 {
		n++
	}
	return n
}

// magnitude returns the absolute value of d, which must be whole.
func (d decimal) magnitude() (uint64, error) {
	all := d.whole + d.fraction
	significant := strings.TrimRight(all, "0")
	zeros := d.exponent - len(d.fraction) + len(all) - len(significant)
	switch {
	case significant == "":
		return 0, nil
	case zeros < 0:
		return 0, strconv.ErrSyntax
	case zeros >= len(powersOfTen):
		return 0, strconv.ErrRange
	}
	return strconv.ParseUint(significant+strings.Repeat("0", zeros), 10, 64)
}

// String spells d as strconv reads it.
func (d decimal) String() string {
	sign := "+"
	if d.negative {
		sign = "-"
	}
	return sign + d.whole + "." + d.fraction + "e" + strconv.Itoa(d.exponent)
}
