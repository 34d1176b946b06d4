// Package row turns the cells of a text row into values and back, for delimited
// text and for JSON. Generated code calls it, through codec, once for each
// field. It knows no file and no record type.
//
// Every parser first tries the one spelling that programs write. The spellings
// of people and spreadsheets are tried only when that fails.
package row

import (
	"encoding"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// null is the cell of an absent value where a blank one will not do.
const null = `\N`

// A Field is one cell of a row.
type Field struct {
	Name     string
	Number   bool
	Optional bool
}

// A Dialect says how a file spells its values.
type Dialect struct {
	JSON bool
	// Decimal is the decimal mark, or 0 if none was named.
	Decimal byte
	// Continental, if set, reports whether the file gives reason to think that its points mark thousands.
	Continental func() bool
	// Zone is that of times which have none, or nil for UTC.
	Zone *time.Location
	// QuotesAll is set if the file quotes every cell, so that "" is no more than a blank.
	QuotesAll bool
}

// A Reader parses the cells of one row after another. The first cell that is
// wrong sets the row's error, and gives a zero value.
type Reader struct {
	// Cells holds the text of each field as it stands in the file, with its quotes.
	Cells []string
	// Bare promises that no cell is quoted and all are valid UTF-8.
	Bare bool
	// Escaped must be set if a quoted cell holds an escape.
	Escaped bool
	// Valid promises that all cells are valid UTF-8.
	Valid bool

	Dialect
	fields []Field
	err    error
	zone   lastZone
	object objectState
}

// NewReader returns a reader of rows that have the given fields.
func NewReader(fields []Field, d Dialect) *Reader {
	return &Reader{Cells: make([]string, len(fields)), Dialect: d, fields: fields}
}

// Finish returns the error of a row, and readies r for the next.
func (r *Reader) Finish() error {
	err := r.err
	if err != nil {
		r.err = nil
	}
	return err
}

// Present reports whether cell i, which holds anything but a string, has a value.
func (r *Reader) Present(i int) bool {
	if s := r.Cells[i]; s == "" || s[0]-'0' < 10 || r.JSON {
		return s != ""
	}
	return !missing(strings.TrimSpace(r.unquote(i)))
}

// PresentString reports whether cell i, which holds a string, has a value, if only the empty one.
func (r *Reader) PresentString(i int) bool {
	s := r.Cells[i]
	return s != "" && s != null && (s != `""` || !r.QuotesAll)
}

// AnyPresent reports whether any of the cells from first to last has a value.
func (r *Reader) AnyPresent(first, last int) bool {
	for i := first; i <= last; i++ {
		if r.PresentString(i) {
			return true
		}
	}
	return false
}

func missing(s string) bool {
	return isOneOf(s, "", "NA", "N/A", "#N/A", "<NA>", "NaT", "null", "nil", "none", "-", null)
}

func isOneOf(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return len(s) == len(w) && strings.EqualFold(s, w) })
}

// String returns cell i. It shares memory with the row.
func (r *Reader) String(i int) string {
	if r.Bare {
		return r.Cells[i]
	}
	return r.checkedString(i)
}

func (r *Reader) checkedString(i int) string {
	if s := r.Cells[i]; r.JSON && (s == "" || s[0] != '"') {
		r.isNot(i, "a string")
		return ""
	}
	s := r.unquote(i)
	if !r.Valid && !utf8.ValidString(s) {
		r.fail(i, `%s is not UTF-8; name the file's encoding, as in input.Encoding("windows-1252")`, Show(s))
	}
	return s
}

func (r *Reader) unquote(i int) string {
	s := r.Cells[i]
	if s == "" || s[0] != '"' {
		return s
	}
	s = s[1 : len(s)-1]
	switch {
	case !r.Escaped:
		return s
	case !r.JSON:
		return Undouble(s)
	}
	text, ok := unescape(s)
	if !ok {
		r.fail(i, "%s holds a bad escape", Show(s))
	}
	return text
}

// inner is unquote for the fast parsers, which decline an escape in any case.
func (r *Reader) inner(i int) string {
	s := r.Cells[i]
	if !r.Bare && len(s) >= 2 && s[0] == '"' {
		return s[1 : len(s)-1]
	}
	return s
}

// Undouble returns the text that stands between the quotes of a delimited cell.
func Undouble(s string) string {
	quote := strings.IndexByte(s, '"')
	if quote < 0 {
		return s
	}
	text := make([]byte, 0, len(s)-1)
	for ; quote >= 0; quote = strings.IndexByte(s, '"') {
		text, s = append(text, s[:quote+1]...), s[quote+2:]
	}
	return raw.String(append(text, s...))
}

// trimmed returns cell i without its quotes and the spaces around it.
func (r *Reader) trimmed(i int) string {
	s := r.unquote(i)
	if s != "" && s[0]-'0' < 10 && s[len(s)-1]-'0' < 10 {
		return s
	}
	return strings.TrimSpace(s)
}

// Bytes decodes cell i from base64. A blank cell is nil.
func (r *Reader) Bytes(i int) []byte {
	if !r.PresentString(i) {
		return nil
	}
	b, err := base64.StdEncoding.DecodeString(r.String(i))
	if err != nil {
		r.isNot(i, "base64")
	}
	return b
}

// Fill is Bytes for an array.
func (r *Reader) Fill(i int, array []byte) {
	if b := r.Bytes(i); len(b) == len(array) {
		copy(array, b)
	} else {
		r.isNot(i, fmt.Sprintf("%d bytes in base64", len(array)))
	}
}

// Bool parses cell i.
func (r *Reader) Bool(i int) bool {
	switch r.Cells[i] {
	case "true", "1":
		return true
	case "false", "0":
		return false
	}
	s := r.trimmed(i)
	if isOneOf(s, "true", "yes", "t", "y", "on", "1") {
		return true
	}
	if !isOneOf(s, "false", "no", "f", "n", "off", "0") {
		r.isNot(i, "true or false")
	}
	return false
}

// Unmarshal has v parse cell i.
func (r *Reader) Unmarshal(i int, v encoding.TextUnmarshaler) {
	s := r.unquote(i)
	if r.JSON && r.Cells[i] == "" {
		r.isNot(i, "a value")
	} else if err := v.UnmarshalText([]byte(s)); err != nil {
		r.fail(i, "%s is refused by its type: %w", Show(s), terse{err})
	}
}

// A terse error is that of a type which may repeat all of the user's text.
type terse struct{ error }

func (t terse) Error() string { return show(t.error.Error(), 200) }
func (t terse) Unwrap() error { return t.error }

// isNot fails because cell i is not what its field needs.
func (r *Reader) isNot(i int, what string) {
	switch s := r.trimmed(i); {
	case r.JSON && r.Cells[i] == "":
		r.fail(i, "%s is needed, but it is missing or null%s; make the field a pointer if it is optional", what, r.nearMiss(i))
	case r.JSON:
		r.fail(i, "%s is not %s", Show(s), what)
	case s == "":
		r.fail(i, "%s is needed, but the cell is blank; make the field a pointer if it is optional", what)
	case missing(s):
		r.fail(i, "%s is not %s; make the field a pointer if it is optional", Show(s), what)
	default:
		r.fail(i, "%s is not %s", Show(s), what)
	}
}

func (r *Reader) fail(i int, format string, args ...any) {
	root := r
	for root.object.parent != nil {
		root = root.object.parent
	}
	if root.err == nil {
		root.err = fmt.Errorf("%s %s: %w", noun(r.JSON), Show(r.path(i)), fmt.Errorf(format, args...))
	}
}

func noun(json bool) string {
	if json {
		return "field"
	}
	return "column"
}

// Show quotes a user's text for a message, and cuts it short.
func Show(s string) string { return show(s, 60) }

func show(s string, most int) string {
	if len(s) <= most {
		return strconv.Quote(s)
	}
	for n := 0; n < utf8.UTFMax && !utf8.RuneStart(s[most]); n++ {
		most--
	}
	return strconv.Quote(s[:most]) + "..."
}
