package codec

import (
	"bytes"
	"database/sql/driver"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"
)

// A Cell carries one value between a field and a column without boxing it.
// A conversion that fails, in either direction, leaves its reason in Err.
type Cell struct {
	Form  CellForm
	Int   int64 // also a boolean, as 0 or 1
	Float float64
	Text  string
	Bytes []byte
	Time  time.Time
	Err   error
}

// A CellForm says which field of a [Cell] holds its value.
type CellForm uint8

// The forms of a cell.
const (
	NullCell CellForm = iota
	BoolCell
	IntCell
	FloatCell
	TextCell
	BytesCell
	TimeCell
)

// SetNull makes c NULL.
func (c *Cell) SetNull() { c.Form = NullCell }

// SetBool stores b.
func (c *Cell) SetBool(b bool) {
	c.Form, c.Int = BoolCell, 0
	if b {
		c.Int = 1
	}
}

// SetInt stores n.
func (c *Cell) SetInt(n int64) { c.Form, c.Int = IntCell, n }

// SetUint stores n, as its digits if it is too large for an int64.
func (c *Cell) SetUint(n uint64) {
	if n > math.MaxInt64 {
		c.SetText(strconv.FormatUint(n, 10))
		return
	}
	c.SetInt(int64(n))
}

// SetFloat stores f.
func (c *Cell) SetFloat(f float64) { c.Form, c.Float = FloatCell, f }

// SetText stores s.
func (c *Cell) SetText(s string) { c.Form, c.Text = TextCell, s }

// SetBytes stores b. A nil b is empty, not NULL.
func (c *Cell) SetBytes(b []byte) { c.Form, c.Bytes = BytesCell, b }

// SetTime stores t.
func (c *Cell) SetTime(t time.Time) { c.Form, c.Time = TimeCell, t }

// SetMarshaled stores the text form of v.
func (c *Cell) SetMarshaled(v encoding.TextMarshaler) {
	text, err := v.MarshalText()
	c.Form, c.Text, c.Err = TextCell, string(text), err
}

// SetJSON stores v as JSON.
func (c *Cell) SetJSON(v any) {
	text, err := json.Marshal(v)
	// Marshal writes this escape only in place of a byte that is not UTF-8.
	if mark := []byte(`\ufffd`); bytes.Count(text, mark) > bytes.Count(text, []byte(`\\ufffd`)) {
		err = errors.New("JSON cannot hold a string that is not UTF-8")
	}
	c.Form, c.Text, c.Err = TextCell, string(text), err
}

// SetValuer stores the value that v gives to a driver.
func (c *Cell) SetValuer(v driver.Valuer) {
	value, err := v.Value()
	if err == nil {
		err = c.Scan(value)
	}
	c.Err = err
}

// Scan stores a driver's value. It implements sql.Scanner.
func (c *Cell) Scan(value any) error {
	switch v := value.(type) {
	case nil:
		c.SetNull()
	case bool:
		c.SetBool(v)
	case int64:
		c.SetInt(v)
	case uint64:
		c.SetUint(v)
	case float32:
		c.SetFloat(float64(v))
	case float64:
		c.SetFloat(v)
	case string:
		c.SetText(v)
	case []byte:
		c.SetBytes(bytes.Clone(v))
	case time.Time:
		c.SetTime(v)
	default:
		return fmt.Errorf("a %T is not a driver.Value", value)
	}
	return nil
}

// Value returns what c holds as a driver's value, which shares no bytes with c.
func (c *Cell) Value() driver.Value {
	switch c.Form {
	case BoolCell:
		return c.Int != 0
	case IntCell:
		return c.Int
	case FloatCell:
		return c.Float
	case TextCell:
		return c.Text
	case BytesCell:
		return append([]byte{}, c.Bytes...) // drivers take nil for NULL
	case TimeCell:
		return c.Time
	default:
		return nil
	}
}

// String returns what c holds for a message: text is quoted and cut short.
func (c *Cell) String() string {
	switch c.Form {
	case NullCell:
		return "NULL"
	case TextCell, BytesCell:
		const most = 60
		if text := c.AsText(); len(text) > most {
			return fmt.Sprintf("%q...", text[:most])
		}
		return strconv.Quote(c.AsText())
	default:
		return c.AsText()
	}
}
