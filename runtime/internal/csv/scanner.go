// Package csv cuts delimited text into records and cells, and finds its header.
// It knows no file, and leaves the meaning of a cell to package row.
//
// The syntax is that of RFC 4180, with any of CR, LF and CRLF for a line end. A
// quote opens a cell only at the cell's start; anywhere else it is text.
package csv

import (
	"errors"
	"math/bits"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

// The ways in which a record's quotes can be wrong.
var (
	// ErrRunaway means that a quote has swallowed lines, so that the records after it cannot be told apart.
	ErrRunaway  = errors.New(`a quote opens a cell and is not closed at the cell's end; put the cell in quotes and double those inside it, as in """big"" one"`)
	errTrailing = errors.New(`text follows the quote that closes a cell; put the cell in quotes and double those inside it, as in """big"" one"`)
)

// A Syntax says what lies between cells.
type Syntax struct {
	Separator byte
	Padded    bool // a space follows each separator
}

// A Scanner walks the records of a text. It marks the bytes that matter, 64 at
// a time and without a branch, and then visits only those.
type Scanner struct {
	Syntax
	text  string
	next  int    // where the next record starts
	base  int    // where the 64 bytes start that marks stands for
	marks uint64 // those not yet visited

	// Of the last record:
	Start, End      int // without its line end
	Quoted, Escaped bool
	Err             error
}

// NewScanner returns a scanner of text, which starts with a record.
func NewScanner(text string, syntax Syntax) *Scanner {
	return &Scanner{Syntax: syntax, text: text, base: -64}
}

// More reports whether there is another record.
func (s *Scanner) More() bool { return s.next < len(s.text) }

// Record returns the text of the last record.
func (s *Scanner) Record() string { return s.text[s.Start:s.End] }

// Scan passes a record and returns its number of columns. It stores the text of
// column n, quotes and all, in cells[slots[n]] if there is such a cell.
func (s *Scanner) Scan(slots []int, cells []string) (columns int) {
	text, start, base, marks := s.text, s.next, s.base, s.marks
	s.Start, s.Quoted, s.Escaped, s.Err = start, false, false, nil
	for {
		for marks == 0 {
			base += 64
			marks = s.mark(base)
		}
		at := base + bits.TrailingZeros64(marks)
		marks &= marks - 1
		c, end := byteAt(text, at), at
		if c != s.Separator && c != '\n' || s.Padded {
			s.base, s.marks = base, marks
			start, end, at = s.oddCell(start, at)
			base, marks, c = s.base, s.marks, byteAt(text, at)
		}
		if uint(columns) < uint(len(slots)) {
			if slot := slots[columns]; uint(slot) < uint(len(cells)) {
				cells[slot] = text[start:end]
			}
		}
		columns++
		start = at + 1
		if c != s.Separator {
			s.End, s.next, s.base, s.marks = at, start, base, marks
			if c == '\r' && start < len(text) && text[start] == '\n' {
				s.next = s.advance() + 1
			}
			return columns
		}
	}
}

// byteAt takes a text to end with a line end.
func byteAt(text string, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return '\n'
}

// advance visits the next mark.
func (s *Scanner) advance() int {
	for s.marks == 0 {
		s.base += 64
		s.marks = s.mark(s.base)
	}
	at := s.base + bits.TrailingZeros64(s.marks)
	s.marks &= s.marks - 1
	return at
}

// oddCell finishes a cell that has padding, or whose first mark, at, may not be
// its end. It returns the cell's bounds and the place of the delimiter after it.
func (s *Scanner) oddCell(start, at int) (_, end, delimiter int) {
	if s.Padded && start > s.Start && byteAt(s.text, start) == ' ' {
		start++
	}
	if at != start || byteAt(s.text, at) != '"' {
		at = s.delimiter(at)
		return start, at, at
	}
	s.Quoted = true
	for {
		for at = s.advance(); at < len(s.text) && s.text[at] != '"'; {
			at = s.advance()
		}
		if at >= len(s.text) {
			s.Err = ErrRunaway
			return start, start, at
		}
		if end, at = at+1, s.advance(); at != end || byteAt(s.text, at) != '"' {
			break
		}
		s.Escaped = true
	}
	if at = s.delimiter(at); at != end && s.Err == nil && strings.Trim(s.text[end:at], " ") != "" {
		s.Err = errTrailing
	}
	if s.Err != nil && strings.ContainsAny(s.text[start:end], "\r\n") {
		s.Err = ErrRunaway
	}
	return start, end, at
}

// delimiter returns the first separator or line end from the mark at on.
func (s *Scanner) delimiter(at int) int {
	for c := byteAt(s.text, at); c != s.Separator && c != '\n' && c != '\r'; c = byteAt(s.text, at) {
		at = s.advance()
	}
	return at
}

// mark returns a bit for each separator, quote and byte up to CR in the 64 bytes from base, and for the text's end.
func (s *Scanner) mark(base int) (marks uint64) {
	if len(s.text)-base < 64 {
		return s.markEnd(base)
	}
	chunk, separators := s.text[base:base+64], word.Repeat(s.Separator)
	return markWord(chunk, separators) | markWord(chunk[8:], separators)<<8 |
		markWord(chunk[16:], separators)<<16 | markWord(chunk[24:], separators)<<24 |
		markWord(chunk[32:], separators)<<32 | markWord(chunk[40:], separators)<<40 |
		markWord(chunk[48:], separators)<<48 | markWord(chunk[56:], separators)<<56
}

func markWord(s string, separators uint64) uint64 {
	w := word.Load(s)
	low := w & word.Lows // so that no sum carries into the next byte
	others := (low ^ separators + word.Lows) & (low ^ '"'*word.Ones + word.Lows) & (low + (0x7f-'\r')*word.Ones)
	return word.Gather(^(others | w) & word.Highs)
}

func (s *Scanner) markEnd(base int) uint64 {
	rest := s.text[base:]
	marks := uint64(1) << len(rest)
	for i := range len(rest) {
		if c := rest[i]; c == s.Separator || c == '"' || c <= '\r' {
			marks |= 1 << i
		}
	}
	return marks
}
