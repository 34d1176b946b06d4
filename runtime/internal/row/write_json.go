package row

import (
	"encoding/json"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// BeginObject starts a JSON object that has the given fields. If it returns
// true, write their values and call End.
func (w *Writer) BeginObject(fields []Field) bool { return w.begin('{', '}', fields) }

// BeginMap is BeginObject for keys and values that are written in turn.
func (w *Writer) BeginMap() bool { return w.begin('{', '}', nil) }

// BeginArray is BeginObject for an array.
func (w *Writer) BeginArray() bool { return w.begin('[', ']', nil) }

func (w *Writer) begin(opener, closer byte, fields []Field) bool {
	if w.Buf = w.next(); len(w.outer)+1 >= maxDepth {
		w.fail("%w, or holds itself", errTooDeep)
	}
	if w.err != nil {
		return false
	}
	w.Buf, w.outer = append(w.Buf, opener), append(w.outer, w.level)
	w.level = level{fields: fields, closer: closer}
	return true
}

// End closes what was begun last.
func (w *Writer) End() {
	w.Buf = append(w.Buf, w.closer)
	w.level, w.outer = w.outer[len(w.outer)-1], w.outer[:len(w.outer)-1]
}

// JSON has v write itself, and puts that on one line.
func (w *Writer) JSON(v json.Marshaler) {
	text, err := json.Marshal(v)
	if w.Buf = append(w.next(), text...); err != nil {
		w.fail("%w", err)
	}
}

// Quote makes a string of the number just written, as the key of a map must be.
func (w *Writer) Quote() {
	start := len(strings.TrimRight(raw.String(w.Buf), "-0123456789"))
	w.Buf = append(w.Buf, '"', '"')
	copy(w.Buf[start+1:], w.Buf[start:len(w.Buf)-2])
	w.Buf[start] = '"'
}

func appendKey(dst []byte, f Field) []byte { return append(appendJSONString(dst, f.Name), ':') }

// The bytes that JSON escapes by a letter, and those letters.
const escaped, escapeLetters = "\"\\\n\r\t\b\f/", `"\nrtbf/`

func appendJSONString(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	done := 0
	for i := 0; i < len(s); i++ {
		for i+8 < len(s) && odd(word.Load(s[i:]), '\\'*word.Ones) == 0 {
			i += 8
		}
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			continue
		}
		dst, done = append(dst, s[done:i]...), i+1
		if letter := strings.IndexByte(escaped, c); letter >= 0 {
			dst = append(dst, '\\', escapeLetters[letter])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(dst, s[done:]...), '"')
}
