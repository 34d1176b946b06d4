package dbms

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// A Shape says which values a column holds unchanged.
type Shape struct {
	Class Class
	// Base is PostgreSQL's name for the type, if its binary form is known.
	Base string

	Min int64
	Max uint64

	Single        bool // a float of 32 bits
	NaN, Infinity bool // it can hold them

	// Fixed is set if a number has at most Precision digits, Scale of them after the point.
	Fixed            bool
	Precision, Scale int

	Chars, Bytes int    // the most it holds, if not zero
	Padded       bool   // it pads or trims values to its length
	UTF8, NoNUL  bool   // what it asks of text
	BMP          bool   // it has no character beyond U+FFFF
	Numerizes    bool   // it turns text that looks like a number into one
	Members      string // if not empty, the only values it holds, as SQL literals
	Several      bool   // a value lists any of the members, in their order

	Tick int // the nanoseconds between two times
}

// A Class is a family of column types.
type Class int

// The classes of column.
const (
	Other Class = iota // the database parses it from text
	Bool
	Int
	Float
	Decimal
	Text
	Binary
	Time
	Date
	JSON
	UUID
)

// Holds reports whether a column of this class is a place for a field of that kind.
func (c Class) Holds(k sqlgen.Kind) bool {
	switch k {
	case sqlgen.Bool:
		return c == Bool || c == Int
	case sqlgen.Int16, sqlgen.Int32, sqlgen.Int64, sqlgen.Uint64:
		return c == Int || c == Decimal || c == Float
	case sqlgen.Decimal:
		return c == Float || c == Decimal || c == Text
	case sqlgen.Float32, sqlgen.Float64:
		return c == Float || c == Decimal
	case sqlgen.Time, sqlgen.Date:
		return c == Time || c == Date
	case sqlgen.Bytes:
		return c == Binary || c == JSON
	case sqlgen.JSON:
		return c == JSON || c == Text || c == Binary
	default:
		return c != Bool && c != Int && c != Float && c != Time && c != Date
	}
}

func signed(bits int) Shape {
	return Shape{Class: Int, Min: -1 << (bits - 1), Max: 1<<(bits-1) - 1}
}

func unsigned(bits int) Shape { return Shape{Class: Int, Max: math.MaxUint64 >> (64 - bits)} }

// clock is the shape of a time with so many digits after its seconds.
func clock(digits int) Shape { return Shape{Class: Time, Tick: int(math.Pow10(9 - digits))} }

// A declaration is a column's type, such as "numeric(12,2)", in its parts.
type declaration struct {
	words string // in lower case, without the sizes
	sizes []int
}

var sizesPattern = regexp.MustCompile(`\(\s*(\d+)\s*(?:,\s*(-?\d+)\s*)?\)`)

func parseDeclaration(declared string) declaration {
	words := strings.Fields(strings.ToLower(sizesPattern.ReplaceAllString(declared, " ")))
	d := declaration{words: strings.Join(words, " ")}
	for _, group := range sizesPattern.FindStringSubmatch(declared) {
		if size, err := strconv.Atoi(group); err == nil {
			d.sizes = append(d.sizes, size)
		}
	}
	return d
}

func (d declaration) size(i, otherwise int) int {
	if i < len(d.sizes) {
		return d.sizes[i]
	}
	return otherwise
}
