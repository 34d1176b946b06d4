// Package csv cuts delimited text into records and cells, and finds its header.
// It knows no file, and leaves the meaning of a cell to package row.
//
// The syntax is that of RFC 4180, with any of CR, LF and CRLF for a line end. A
// quote opens a cell only at the cell's start; anywhere else it is text.
// [Syntax.split] is the definition. A [Scanner] gets the same answers faster.
package csv

import (
	"errors"
	"strings"
)

const quoteRemedy = `; put the cell in quotes and double those inside it, as in """big"" one"`

// The ways in which a record's quotes can be wrong.
var (
	// ErrRunaway means that a quote has swallowed lines, so that the records after it cannot be told apart.
	ErrRunaway  = errors.New("a quote opens a cell and is not closed at the cell's end" + quoteRemedy)
	errTrailing = errors.New("text follows the quote that closes a cell" + quoteRemedy)
)

// A Syntax says what lies between cells.
type Syntax struct {
	Separator byte
	Padded    bool // a space follows each separator
}

// A record is the result of splitting one.
type record struct {
	cells []string // quotes and all; no more than were asked for
	width int
	text  string // without its line end
	size  int    // with it
	err   error
}

// maxColumns bounds the memory that one record's cells take.
const maxColumns = 1 << 16

// split reads the first record of text, and puts its cells in room.
func (s Syntax) split(text string, room []string) record {
	r := record{cells: room[:0]}
	for start := 0; ; {
		cell, size, err := s.cell(text[start:])
		if r.width++; r.width <= maxColumns {
			r.cells = append(r.cells, cell)
		}
		if r.err == nil || errors.Is(err, ErrRunaway) {
			r.err = err
		}
		end := start + size
		if end == len(text) || text[end] != s.Separator {
			_, rest := CutLine(text[end:])
			if r.text, r.size = text[:end], len(text)-len(rest); r.err != nil && strings.ContainsAny(r.text, "\r\n") {
				r.err = ErrRunaway
			}
			return r
		}
		if start = end + 1; s.Padded && strings.HasPrefix(text[start:], " ") {
			start++
		}
	}
}

// cell returns the first cell of text, and how far it is to the delimiter.
func (s Syntax) cell(text string) (cell string, size int, err error) {
	quoted := 0
	for quoted < len(text) && text[quoted] == '"' { // again for each doubled quote
		inner := strings.IndexByte(text[quoted+1:], '"')
		if inner < 0 {
			return "", len(text), ErrRunaway
		}
		quoted += inner + len(`""`)
	}
	for size = quoted; size < len(text); size++ {
		if c := text[size]; c == s.Separator || c == '\n' || c == '\r' {
			break
		}
	}
	if quoted == 0 {
		return text[:size], size, nil
	}
	if strings.Trim(text[quoted:size], " ") != "" {
		err = errTrailing
	}
	return text[:quoted], size, err
}

// CutLine returns the first line of text, and what follows its line end.
func CutLine(text string) (line, rest string) {
	for end := range len(text) {
		switch text[end] {
		case '\n':
			return text[:end], text[end+1:]
		case '\r':
			return text[:end], strings.TrimPrefix(text[end+1:], "\n")
		}
	}
	return text, ""
}

// ValidSeparator reports whether s is one ASCII character that cannot be part of a number, a time or a quote.
func ValidSeparator(s string) bool {
	return len(s) == 1 && s[0] < 0x80 && strings.IndexByte("\x00\r\n\"+-.:\\", s[0]) < 0 &&
		s[0]-'0' > 9 && (s[0]|0x20)-'a' > 'z'-'a'
}
