package row

import (
	"encoding"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// A Syntax is a way to write rows.
type Syntax uint8

// The syntaxes.
const (
	Quoted      Syntax = iota // RFC 4180, with quotes only where reading back needs them
	Spreadsheet               // Quoted, with strings guarded against being taken for formulas or numbers
	Hadoop                    // what TextOutputFormat writes: no quotes, and Java's numbers
	JSON                      // an object on each line
)

// A Writer appends one row after another to Buf. The first value that cannot be
// written sets the row's error.
type Writer struct {
	Buf []byte

	syntax    Syntax
	separator string
	single    byte   // the separator, if it is one byte and all that comes between values
	special   uint64 // eight of the printable byte, other than a quote, that a string cannot hold as it is
	separated bool   // single is all that the next value needs
	start     int    // of the row
	level            // the row, or the JSON value within it that is being written
	outer     []level
	keys      []string // what comes before each value of a JSON row
	dates     *[1024]date
	scratch   []byte
	err       error
}

// A level is a row, an object or an array.
type level struct {
	fields []Field
	cells  int
	closer byte
}

// NewWriter returns a writer of rows that have the given fields. Only Hadoop takes a separator of several bytes.
func NewWriter(fields []Field, syntax Syntax, separator string) *Writer {
	w := &Writer{syntax: syntax, separator: separator, level: level{fields: fields}}
	switch {
	case syntax == JSON:
		w.special = word.Repeat('\\')
		for i, f := range fields {
			w.keys = append(w.keys, string(appendKey([]byte(","[:min(i, 1)]), f)))
		}
	case len(separator) == 1:
		w.single, w.special = separator[0], word.Repeat(separator[0])
	}
	return w
}

// Begin starts a row.
func (w *Writer) Begin() {
	w.start, w.cells, w.separated = len(w.Buf), 0, false
	if w.syntax == JSON {
		w.Buf = append(w.Buf, '{')
	}
}

// Finish ends a row, or takes it back and returns its error.
func (w *Writer) Finish() error {
	switch {
	case w.err != nil:
		err := w.err
		w.Buf, w.err = w.Buf[:w.start], nil
		return err
	case w.syntax == JSON:
		w.Buf = append(w.Buf, '}')
	case w.syntax == Hadoop:
	case len(w.Buf) == w.start || w.Buf[w.start] <= ' ' || w.Buf[w.start] == w.single:
		w.markIfBlank()
	}
	w.Buf = append(w.Buf, '\n')
	return nil
}

// markIfBlank respells the first cell of a row that a reader would pass over.
func (w *Writer) markIfBlank() {
	text := raw.String(w.Buf[w.start:])
	if !Blank(text, w.single) {
		return
	}
	first, _, _ := strings.Cut(text, w.separator)
	cell := `"` + first + `"`
	if first == "" && w.fields[0].Optional {
		cell = null
	}
	w.Buf = slices.Replace(w.Buf, w.start, w.start+len(first), raw.Bytes(cell)...)
}

// Blank reports whether a row holds only separators and spaces.
func Blank(text string, separator byte) bool {
	for i := range len(text) {
		if c := text[i]; c != separator && c != ' ' && c != '\t' {
			return false
		}
	}
	return true
}

// next returns Buf with what comes before a value.
func (w *Writer) next() []byte {
	if w.cells++; w.separated {
		return append(w.Buf, w.single)
	}
	return w.lead()
}

func (w *Writer) lead() []byte {
	buf := w.Buf
	switch {
	case w.keys != nil && len(w.outer) == 0:
		return append(buf, w.keys[w.cells-1]...)
	case w.cells == 1:
		w.separated = w.single != 0
	case w.syntax != JSON:
		return append(buf, w.separator...)
	case w.closer == '}' && w.fields == nil && w.cells%2 == 0: // after the key of a map
		return append(buf, ':')
	default:
		buf = append(buf, ',')
	}
	if w.syntax == JSON && w.fields != nil {
		buf = appendKey(buf, w.fields[w.cells-1])
	}
	return buf
}

// Absent writes an optional value that is not there.
func (w *Writer) Absent() {
	if w.Buf = w.next(); w.syntax == JSON {
		w.Buf = append(w.Buf, "null"...)
	}
}

// String writes s.
func (w *Writer) String(s string) {
	switch {
	case w.syntax == Hadoop || w.syntax == Quoted && len(s) > len(null) && plain(s, w.special):
		w.Buf = append(w.next(), s...)
	case w.syntax == JSON && plain(s, w.special):
		w.Buf = append(append(append(w.next(), '"'), s...), '"')
	default:
		w.otherString(s)
	}
}

func (w *Writer) otherString(s string) {
	switch w.Buf = w.next(); {
	case !utf8.ValidString(s):
		w.fail("%s is not UTF-8; make the field a []byte, or write unquoted text", Show(s))
	case w.syntax == JSON:
		w.Buf = appendJSONString(w.Buf, s)
	case w.syntax == Spreadsheet:
		w.delimited(guard(s))
	default:
		w.delimited(s)
	}
}

// plain reports whether s is printable ASCII, with no quote and not the special byte.
func plain(s string, special uint64) bool {
	switch {
	case s == "":
		return true
	case len(s) < 4:
		return odd(word.UpTo3(s), special)<<(uint(8-len(s))*8&63) == 0
	case len(s) < 8:
		return odd(word.From4(s), special)<<(uint(8-len(s))*8&63) == 0
	}
	b := raw.Bytes(s)
	marks := odd(binary.LittleEndian.Uint64(b[len(b)-8:]), special)
	for i := 0; i < len(b)-8; i += 8 {
		marks |= odd(binary.LittleEndian.Uint64(b[i:i+8]), special)
	}
	return marks == 0
}

// odd marks the first byte of w that is not plain, and perhaps later ones.
func odd(w, special uint64) uint64 {
	return (w | (w - ' '*word.Ones) | (w ^ '"'*word.Ones - word.Ones) | (w ^ special - word.Ones)) & word.Highs
}

func (w *Writer) delimited(s string) {
	if !w.needsQuotes(s) {
		w.Buf = append(w.Buf, s...)
		return
	}
	w.Buf = append(w.Buf, '"')
	for quote := strings.IndexByte(s, '"'); quote >= 0; quote = strings.IndexByte(s, '"') {
		w.Buf = append(append(w.Buf, s[:quote+1]...), '"')
		s = s[quote+1:]
	}
	w.Buf = append(append(w.Buf, s...), '"')
}

func (w *Writer) needsQuotes(s string) bool {
	if s == "" || s == null {
		return w.fields[w.cells-1].Optional
	}
	for _, c := range [...]byte{'"', w.single, '\n', '\r'} {
		if strings.IndexByte(s, c) >= 0 {
			return true
		}
	}
	return w.cells == 1 && strings.HasPrefix(s, "\ufeff") // it could be taken for a byte-order mark
}

// guard respells a string that a spreadsheet would run, or turn into a number or a date.
func guard(s string) string {
	const longestLiteral = 255 // in a formula of Excel
	trimmed := strings.TrimLeft(s, " \t\r\n")
	switch {
	case trimmed == "":
	case len(s) <= longestLiteral && strings.ContainsAny(s, "0123456789") && strings.Trim(s, "0123456789 +-.,/:%$()eE") == "":
		return `="` + s + `"`
	case strings.IndexAny(trimmed, "=+-@\uff1d\uff0b\uff0d\uff20") == 0:
		return "'" + s
	}
	return s
}

// Bytes writes b in base64, or for Hadoop as a BytesWritable prints. Nil is absent.
func (w *Writer) Bytes(b []byte) {
	switch {
	case b == nil:
		w.Absent()
		return
	case w.syntax == Hadoop:
		w.scratch = fmt.Appendf(w.scratch[:0], "% x", b)
	default:
		w.scratch = base64.StdEncoding.AppendEncode(w.scratch[:0], b)
	}
	w.String(raw.String(w.scratch))
}

// Bool writes b.
func (w *Writer) Bool(b bool) {
	w.Buf = strconv.AppendBool(w.next(), b)
}

// Marshal has v spell itself.
func (w *Writer) Marshal(v encoding.TextMarshaler) {
	text, err := v.MarshalText()
	if w.String(raw.String(text)); err != nil {
		w.fail("%w", err)
	}
}

// fail blames the value that was begun last.
func (w *Writer) fail(format string, args ...any) {
	if w.err != nil {
		return
	}
	row := w.level
	if len(w.outer) > 0 {
		row = w.outer[0]
	}
	w.err = fmt.Errorf("%s %q: %w", noun(w.syntax == JSON), row.fields[row.cells-1].Name, fmt.Errorf(format, args...))
}
