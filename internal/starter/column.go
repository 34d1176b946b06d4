package starter

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/runtime/codec"
)

// manyValues is where the counting of a column's distinct values stops.
const manyValues = 1000

// A Column is one field of the record, and what its cells have shown.
type Column struct {
	Name   string
	header string // what the field looks for
	tagged bool   // Name does not match the header

	fits     []*kind // those that read every value
	distinct map[string]bool

	blanks, values, numerals, trues int
	code                            bool
}

func newColumn(name, header string, tagged bool) *Column {
	return &Column{Name: name, header: header, tagged: tagged, fits: kinds(), distinct: map[string]bool{}}
}

var (
	numeral  = regexp.MustCompile(`^\s*[-+]?\d+([.,]\d+)*\s*$`)
	dated    = regexp.MustCompile(`^\s*\d+[-/]\d+[-/]\d+`)
	fraction = regexp.MustCompile(`[.,](\d{0,2}|\d{4,})$|[eE]`)
	// A postcode, a telephone number, or an id that is too long for a float to keep.
	code = regexp.MustCompile(`^(0\d+|\+\d{7,}|\d{19,})$`)
)

// see narrows the column's kinds to those that can read cell i.
func (c *Column) see(r *codec.RowReader, i int, cell string) {
	if c.distinct[cell] {
		return
	}
	if len(c.distinct) < manyValues {
		c.distinct[strings.Clone(cell)] = true
	}
	if !r.Present(i) {
		c.blanks++
		return
	}
	if c.values++; len(c.fits) == 0 && c.numerals < c.values-1 {
		return
	}
	cell = strings.TrimSpace(cell)
	if numeral.MatchString(cell) {
		c.numerals++
		c.code = c.code || code.MatchString(cell)
	}
	c.fits = slices.DeleteFunc(c.fits, func(k *kind) bool {
		k.read(r, i)
		return r.Finish() != nil || k == integer && fraction.MatchString(cell)
	})
	if slices.Contains(c.fits, boolean) && r.Bool(i) {
		c.trues++
	}
}

func (c *Column) kind() *kind {
	switch {
	case c.values == 0 || len(c.fits) == 0 || c.code || c.twoLayouts():
		return text
	case c.fits[0] == boolean && (c.trues == 0 || c.trues == c.values): // all "NO" may be Norway
		return text
	}
	return c.fits[0]
}

func (c *Column) twoLayouts() bool {
	return len(c.fits) > 1 && c.fits[0].layout != "" && c.fits[1].layout != ""
}

func (c *Column) optional() bool { return c.blanks > 0 && c.kind() != text }

// unread reports whether the cells look like numbers, and could not be read as such.
func (c *Column) unread() bool { return len(c.fits) == 0 && c.numerals == c.values && !c.code }

// Type returns the type of the field.
func (c *Column) Type() string {
	if c.optional() {
		return "*" + c.kind().goType
	}
	return c.kind().goType
}

// Tag returns the tag of the field as a literal, or "".
func (c *Column) Tag() string {
	var tags []string
	if c.tagged {
		tags = append(tags, fmt.Sprintf("csv:%q", escapeTag(c.header)))
	}
	if layout := c.kind().layout; layout != "" {
		tags = append(tags, fmt.Sprintf("layout:%q", layout))
	}
	switch tag := strings.Join(tags, " "); {
	case tag == "":
		return ""
	case strconv.CanBackquote(tag):
		return "`" + tag + "`"
	default:
		return strconv.Quote(tag)
	}
}

// escapeTag ends with a comma a name that would otherwise mean something else.
func escapeTag(name string) string {
	if name == "-" || strings.HasSuffix(name, ",") {
		return name + ","
	}
	return name
}

// Note says why a column that looks like something else is text.
func (c *Column) Note() string {
	switch {
	case c.values == 0:
		return "no row has a value"
	case c.code && c.numerals == c.values:
		return "a code: a number would lose digits or a sign"
	case c.twoLayouts():
		return fmt.Sprintf("to make this a time.Time, tag it layout:%q or layout:%q", c.fits[0].layout, c.fits[1].layout)
	case c.unread():
		return "if this is a number, say which mark it has with input.DecimalPoint or input.DecimalComma"
	}
	return ""
}
