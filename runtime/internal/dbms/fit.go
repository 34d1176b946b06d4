package dbms

import (
	"encoding/json"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/sqlgen"
)

var (
	errType    = errors.New("is not of the column's type; change the type, or set it with type= in the db tag")
	errRange   = errors.New("is out of range; widen the column")
	errRounded = errors.New("would be rounded; round it in the job, or widen the column")
	errLong    = errors.New("is too long; shorten it, or widen the column")
)

var uuidPattern = regexp.MustCompile(`^[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){4}[[:xdigit:]]{8}$`)

// Fit puts a cell from a field of the given kind into the form that the
// column's class is sent in. It fails if the column would change the value,
// and the error reads on from that value.
func (c *Column) Fit(cell *codec.Cell, field sqlgen.Kind) error {
	if cell.IsNull() {
		if !c.Null {
			return errors.New("is not allowed; give the field a value, or drop NOT NULL")
		}
		return nil
	}
	switch c.Class {
	case Bool:
		if cell.Form != codec.BoolCell {
			return errType
		}
		return nil
	case Int:
		return c.fitInt(cell)
	case Float:
		return c.fitFloat(cell, field)
	case Decimal:
		return c.fitDecimal(cell, field)
	case Time, Date:
		return c.fitTime(cell, field)
	case Binary:
		return c.fitBytes(cell)
	default:
		return c.fitText(cell)
	}
}

func (s *Shape) fitInt(cell *codec.Cell) error {
	if cell.Form == codec.TextCell {
		if n, err := strconv.ParseUint(cell.Text, 10, 64); err == nil && n > math.MaxInt64 {
			if n > s.Max {
				return errRange
			}
			return nil
		}
		n, err := strconv.ParseInt(cell.Text, 10, 64)
		if err != nil {
			return errType
		}
		cell.SetInt(n)
	}
	switch {
	case cell.Form != codec.IntCell && cell.Form != codec.BoolCell:
		return errType
	case cell.Int < s.Min, cell.Int > 0 && uint64(cell.Int) > s.Max:
		return errRange
	}
	cell.Form = codec.IntCell
	return nil
}

func (s *Shape) fitFloat(cell *codec.Cell, field sqlgen.Kind) error {
	f := cell.Float
	if cell.Form != codec.FloatCell {
		given, ok := parseNumber(cell.AsText())
		if !ok {
			return errType
		}
		f, _ = strconv.ParseFloat(cell.AsText(), 64) // out of range it is infinite, and differs
		decimals := -1                               // 0.1 may be the float that reads back as 0.1, but an integer must be exact
		if given.point >= len(given.digits) {
			decimals = 0
		}
		if stored, _ := parseNumber(strconv.FormatFloat(f, 'f', decimals, 64)); stored != given {
			return errRounded
		}
	}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return s.fitSpecial(f)
	}
	if s.Single && float64(float32(f)) != f {
		return errRounded
	}
	if s.Fixed {
		if err := s.fitDigits(shortest(f, field)); err != nil {
			return err
		}
	}
	cell.SetFloat(f)
	return nil
}

func (s *Shape) fitSpecial(f float64) error {
	if math.IsNaN(f) && !s.NaN || math.IsInf(f, 0) && !s.Infinity {
		return errors.New("cannot be stored; make the field optional and leave it nil")
	}
	return nil
}

func (s *Shape) fitDecimal(cell *codec.Cell, field sqlgen.Kind) error {
	text := cell.AsText()
	if cell.Form == codec.FloatCell {
		if math.IsNaN(cell.Float) || math.IsInf(cell.Float, 0) {
			if err := s.fitSpecial(cell.Float); err != nil {
				return err
			}
			cell.SetText(strings.NewReplacer("+", "", "Inf", "Infinity").Replace(text))
			return nil
		}
		text = shortest(cell.Float, field)
	}
	if err := s.fitDigits(text); err != nil {
		return err
	}
	cell.SetText(text)
	return nil
}

func (s *Shape) fitDigits(text string) error {
	n, ok := parseNumber(text)
	switch {
	case !ok:
		return errType
	case n.digits == "":
		return nil
	case n.point > s.Precision-s.Scale:
		return errRange
	case len(n.digits)-n.point > s.Scale:
		return errRounded
	}
	return nil
}

// fitTime cuts a time to the column's precision, where one database would round it and another not.
func (s *Shape) fitTime(cell *codec.Cell, field sqlgen.Kind) error {
	if cell.Form != codec.TimeCell {
		return errType
	}
	t := cell.Time.UTC()
	switch {
	case field == sqlgen.Date, s.Class == Date && midnight(cell.Time):
		year, month, day := cell.Time.Date()
		t = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	case s.Class == Time:
		t = t.Add(-time.Duration(t.Nanosecond() % s.Tick))
	case !midnight(t):
		return errors.New(`would lose its time of day; if that is meant, add ",date" to the db tag`)
	}
	const year1, year10000 = -62135596800, 253402300800
	if t.Unix() < year1 || t.Unix() >= year10000 {
		return errors.New("is outside the years 1 to 9999, which are all that a table takes")
	}
	cell.Time = t
	return nil
}

func midnight(t time.Time) bool {
	hour, minute, second := t.Clock()
	return hour|minute|second|t.Nanosecond() == 0
}

func (s *Shape) fitBytes(cell *codec.Cell) error {
	b := cell.AsBytes()
	switch {
	case s.Bytes > 0 && len(b) > s.Bytes:
		return errLong
	case s.Padded && len(b) < s.Bytes:
		return errors.New("would be padded with zeros; use a column of varying length")
	}
	cell.SetBytes(b)
	return nil
}

func (s *Shape) fitText(cell *codec.Cell) error {
	text := cell.AsText()
	switch {
	case s.UTF8 && !utf8.ValidString(text):
		return errors.New("is not UTF-8; convert it, or use a []byte field")
	case s.NoNUL && strings.IndexByte(text, 0) >= 0:
		return errors.New("holds a NUL; remove it, or use a []byte field")
	case s.Bytes > 0 && len(text) > s.Bytes, s.Chars > 0 && len(text) > s.Chars && utf8.RuneCountInString(text) > s.Chars:
		return errLong
	case s.Padded && strings.HasSuffix(text, " "):
		return errors.New("would lose its trailing space; use a column of varying length")
	case s.Numerizes && numerized(text):
		return errors.New("would be turned into a number; declare the column TEXT")
	case s.BMP && strings.ContainsFunc(text, func(r rune) bool { return r > 0xFFFF }):
		return errors.New("has a character that the column cannot hold; convert the column to utf8mb4")
	case s.Members != "" && !s.Several && !strings.Contains(s.Members, member(text)):
		return errors.New("is not one of the column's values; add it to the type")
	case s.Several && text != "" && !s.listsMembers(text):
		return errors.New("is not a list of the set's values in their order; sort it, or add to the type")
	case s.Class == UUID && !uuidPattern.MatchString(text):
		return errors.New("is not a UUID; use a text column")
	case s.Class == JSON && !json.Valid([]byte(text)):
		return errors.New("is not JSON; use a text column")
	}
	cell.SetText(text)
	return nil
}

func (s *Shape) listsMembers(text string) bool {
	rest := s.Members
	for item := range strings.SplitSeq(text, ",") {
		_, after, found := strings.Cut(rest, member(item))
		if !found {
			return false
		}
		rest = "," + after
	}
	return true
}

// member returns text as it stands in Shape.Members.
func member(text string) string {
	return ",'" + literal.Replace(text) + "',"
}

var literal = strings.NewReplacer(`'`, `''`, `\`, `\\`)
