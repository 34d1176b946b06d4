package codec

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// ErrNoScanner is the error of reading a column into a driver.Valuer that is not a sql.Scanner.
var ErrNoScanner = errors.New("the field's type has a Value method and no Scan method; add one")

// IsNull reports whether c is NULL.
func (c *Cell) IsNull() bool { return c.Form == NullCell }

// AsText returns any value but NULL as text.
func (c *Cell) AsText() string {
	switch c.Form {
	case TextCell:
		return c.Text
	case BytesCell:
		return string(c.Bytes)
	case BoolCell:
		return strconv.FormatBool(c.Int != 0)
	case IntCell:
		return strconv.FormatInt(c.Int, 10)
	case FloatCell:
		return strconv.FormatFloat(c.Float, 'g', -1, 64)
	case TimeCell:
		return c.Time.Format(time.RFC3339Nano)
	default:
		c.Err = errors.New("NULL needs an optional field; make it a pointer or a sql.Null")
		return ""
	}
}

// AsBytes returns any value but NULL as bytes.
func (c *Cell) AsBytes() []byte {
	if c.Form == BytesCell {
		return c.Bytes
	}
	return []byte(c.AsText())
}

// AsBool returns a boolean, which a database may hold as 0 or 1.
func (c *Cell) AsBool() bool {
	b, err := strconv.ParseBool(c.AsText())
	c.expect(err == nil, "a boolean")
	return b
}

// AsTime returns a time. Text that names no zone is in UTC.
func (c *Cell) AsTime() time.Time {
	if c.Form == TimeCell {
		return c.Time.UTC()
	}
	text := strings.Replace(c.AsText(), " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
		if t, err := time.Parse(layout, text); err == nil {
			return t.UTC()
		}
	}
	c.expect(false, "a time")
	return time.Time{}
}

// CellInt returns an integer that an N can hold.
func CellInt[N ~int | ~int8 | ~int16 | ~int32 | ~int64](c *Cell) N {
	n, err := c.Int, error(nil)
	if c.Form != IntCell {
		n, err = strconv.ParseInt(c.wholeNumber(), 10, 64)
	}
	c.expect(err == nil && int64(N(n)) == n, "an integer that the field can hold")
	return N(n)
}

// CellUint returns an integer that an N can hold.
func CellUint[N ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr](c *Cell) N {
	n, err := uint64(c.Int), error(nil)
	if c.Form != IntCell || c.Int < 0 {
		n, err = strconv.ParseUint(c.wholeNumber(), 10, 64)
	}
	c.expect(err == nil && uint64(N(n)) == n, "an integer that the field can hold")
	return N(n)
}

// CellFloat returns the nearest F to a number within its range.
func CellFloat[F ~float32 | ~float64](c *Cell) F {
	f, err := c.Float, error(nil)
	if c.Form != FloatCell {
		f, err = strconv.ParseFloat(c.AsText(), 64)
	}
	c.expect(err == nil && math.IsInf(float64(F(f)), 0) == math.IsInf(f, 0), "a number that the field can hold")
	return F(f)
}

// CopyTo fills an array from bytes of its very length.
func (c *Cell) CopyTo(array []byte) {
	b := c.AsBytes()
	c.expect(len(b) == len(array), "as long as the field's array")
	copy(array, b)
}

// UnmarshalTo sets v from its text form.
func (c *Cell) UnmarshalTo(v encoding.TextUnmarshaler) {
	if text := c.AsBytes(); c.Err == nil {
		c.Err = v.UnmarshalText(text)
	}
}

// UnmarshalJSONTo sets what v points to from JSON. NULL leaves it as it is.
func (c *Cell) UnmarshalJSONTo(v any) {
	if !c.IsNull() {
		c.Err = json.Unmarshal(c.AsBytes(), v)
	}
}

// ScanTo hands the value to a sql.Scanner.
func (c *Cell) ScanTo(v interface{ Scan(value any) error }) { c.Err = v.Scan(c.Value()) }

// wholeNumber drops a fraction of zeros, which a decimal column or a sum may bring.
func (c *Cell) wholeNumber() string {
	if c.Form == FloatCell {
		return strconv.FormatFloat(c.Float, 'f', -1, 64)
	}
	text := c.AsText()
	if whole, fraction, _ := strings.Cut(text, "."); strings.Trim(fraction, "0") == "" {
		return whole
	}
	return text
}

func (c *Cell) expect(ok bool, what string) {
	if !ok && c.Err == nil {
		c.Err = fmt.Errorf("%s is not %s", c, what)
	}
}
