package row

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// objectState is what a Reader needs to read JSON.
type objectState struct {
	text     string
	known    []knownKey // the last object's keys, as the next most likely has the same
	children []*Reader  // for the cells that hold objects and arrays
	parent   *Reader
	cell     int // of the parent
	item     int // of an array, or -1
}

// A knownKey is the text from the end of one value to the start of the next.
type knownKey struct {
	text string
	cell int // or -1
}

// Scan fills the cells from a JSON object. A member that is missing or null leaves its cell blank.
func (r *Reader) Scan(text string) error {
	s := scanner{text: text}
	r.object.text = text
	clear(r.Cells)
	for n, i := 0, 0; n == 0 || text[i:] != "}"; n++ {
		var cell int
		if known := r.object.known; n < len(known) && strings.HasPrefix(text[i:], known[n].text) {
			i, cell = s.space(i+len(known[n].text)), known[n].cell
		} else if i, cell = r.learnKey(&s, i, n); i < 0 {
			break
		}
		end := s.value(i, 0)
		if cell >= 0 && s.at(i) != 'n' {
			if r.Cells[cell] != "" {
				return fmt.Errorf("field %q is given twice", r.fields[cell].Name)
			}
			r.Cells[cell] = text[i:end]
		}
		i = end
	}
	r.Escaped = s.escaped
	return s.err
}

// learnKey passes what comes before the value of member n, or returns -1 at the object's end.
func (r *Reader) learnKey(s *scanner, start, n int) (next, cell int) {
	i := s.space(start)
	c := s.at(i)
	switch {
	case n == 0 && c != '{':
		s.err = fmt.Errorf("%s is not a JSON object; put one on each line, as jq -c '.[]' does with an array", Show(s.text))
		return -1, 0
	case n == 0 && s.at(s.space(i+1)) == '}':
		i = s.space(i + 1)
		fallthrough
	case c == '}':
		if i = s.space(i + 1); i < len(s.text) {
			s.fail(i, "the end of the line")
		}
		return -1, 0
	case n > 0 && c != ',':
		s.fail(i, "a comma")
		return -1, 0
	}
	key, i := s.key(s.space(i + 1))
	if s.err != nil {
		return -1, 0
	}
	name, _ := unescape(key[1 : len(key)-1])
	known := knownKey{s.text[start:i], slices.IndexFunc(r.fields, func(f Field) bool { return f.Name == name })}
	if n < len(r.object.known) {
		r.object.known[n] = known
	} else {
		r.object.known = append(r.object.known, known)
	}
	return i, known.cell
}

// child returns the reader of what cell i holds, and whether that starts with opener.
func (r *Reader) child(i int, fields []Field, opener byte, what string) (*Reader, bool) {
	if r.object.children == nil {
		r.object.children = make([]*Reader, len(r.Cells))
	}
	child := r.object.children[i]
	if child == nil {
		child = NewReader(fields, r.Dialect)
		child.object = objectState{parent: r, cell: i, item: -1}
		r.object.children[i] = child
	}
	child.Valid, child.Escaped = r.Valid, r.Escaped
	ok := r.Cells[i] != "" && r.Cells[i][0] == opener
	if !ok {
		clear(child.Cells)
		r.isNot(i, what)
	}
	return child, ok
}

// Object returns a reader of the JSON object in cell i, which has the given fields.
func (r *Reader) Object(i int, fields []Field) *Reader {
	child, ok := r.child(i, fields, '{', "an object")
	if ok {
		if err := child.Scan(r.Cells[i]); err != nil {
			r.fail(i, "%w", err)
		}
	}
	return child
}

var itemFields = make([]Field, 2)

// Elements yields the index of each element of the JSON array in cell i, and a
// reader that has the element in cell 0. The array must have the given length, unless that is -1.
func (r *Reader) Elements(i, length int) iter.Seq2[int, *Reader] {
	return func(yield func(int, *Reader) bool) {
		child, ok := r.child(i, itemFields, '[', "an array")
		if !ok {
			return
		}
		n := 0
		s := scanner{text: r.Cells[i]}
		s.items(0, 0, func(_, value string) bool {
			child.Cells[0], child.object.item = unlessNull(value), n
			n++
			return n-1 != length && yield(n-1, child)
		})
		if length >= 0 && n != length {
			r.isNot(i, fmt.Sprintf("an array of %d", length))
		}
	}
}

// Members yields, for each member of the JSON object in cell i, a reader that has its value in cell 0 and its key in cell 1.
func (r *Reader) Members(i int) iter.Seq[*Reader] {
	return func(yield func(*Reader) bool) {
		if child, ok := r.child(i, itemFields, '{', "an object"); ok {
			s := scanner{text: r.Cells[i]}
			s.items(0, 0, func(key, value string) bool {
				child.Cells[0], child.Cells[1] = unlessNull(value), key
				return yield(child)
			})
		}
	}
}

func unlessNull(value string) string {
	if value == "null" {
		return ""
	}
	return value
}

// DecodeJSON has v parse cell i.
func (r *Reader) DecodeJSON(i int, v json.Unmarshaler) {
	if r.Cells[i] == "" {
		r.isNot(i, "a value")
	} else if err := v.UnmarshalJSON([]byte(r.Cells[i])); err != nil {
		r.fail(i, "%s is refused by its type: %w", Show(r.Cells[i]), terse{err})
	}
}

// path names cell i from the top of the row, as in items[2].price.
func (r *Reader) path(i int) string {
	o, name := r.object, r.fields[i].Name
	switch {
	case o.parent == nil:
		return name
	case o.item >= 0:
		return fmt.Sprintf("%s[%d]", o.parent.path(o.cell), o.item)
	case name == "":
		name = strings.Trim(r.Cells[1], `"`)
	}
	return o.parent.path(o.cell) + "." + name
}

// nearMiss mentions a key of the object that was perhaps meant for field i.
func (r *Reader) nearMiss(i int) (hint string) {
	if s := (scanner{text: strings.TrimSpace(r.object.text)}); s.at(0) == '{' {
		s.items(0, 0, func(key, _ string) bool {
			if key = key[1 : len(key)-1]; key != r.fields[i].Name && Fold(key) == Fold(r.fields[i].Name) {
				hint = fmt.Sprintf(" (to read %s, name it in a json tag)", Show(key))
			}
			return hint == ""
		})
	}
	return hint
}

// Fold drops from a name its case, spaces, hyphens and underscores.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
