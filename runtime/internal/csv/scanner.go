package csv

import (
	"errors"
	"math/bits"
	"slices"
)

// ErrBlank stands for a row that has nothing in it, and is to be passed over.
var ErrBlank = errors.New("blank row")

// A Scanner walks the records of a text. It takes a regular record from an
// index, and leaves any other to [Syntax.split].
type Scanner struct {
	index
	layout Layout
	text   string
	starts []int    // of the columns, up to the one after the last that is wanted
	room   []string // for split

	Start, next int // of the last record and the next
}

// NewScanner returns a scanner of text, which starts with a record.
func NewScanner(text string, l *Layout) *Scanner {
	s := &Scanner{layout: *l, text: text, starts: make([]int, slices.Max(l.Columns)+2+step)}
	s.build(text, 0, l.Separator, quoting{})
	return s
}

// More reports whether there is another record.
func (s *Scanner) More() bool { return s.next < len(s.text) }

// Record returns the text of the last record.
func (s *Scanner) Record() string { return s.layout.split(s.text[s.Start:], s.room).text }

// Scan passes a record, and sets the cell of each field to the text of its column, quotes and all.
func (s *Scanner) Scan(cells []string) error {
	start, starts := s.next, s.starts
	s.Start, starts[0] = start, start
	wanted, width, end := len(starts)-step, 1, start
	for {
		if end-s.base >= window {
			s.build(s.text, s.base+window, s.layout.Separator, s.carry)
		}
		stops := s.stops.from(uint(end - s.base))
		separators := s.separators.from(uint(end-s.base)) & (stops - 1) &^ stops
		if width >= wanted {
			width += bits.OnesCount64(separators)
		} else {
			for ; separators != 0; separators &= separators - 1 {
				starts[width] = end + 1 + bits.TrailingZeros64(separators)
				width++
			}
		}
		if stops != 0 {
			end += bits.TrailingZeros64(stops)
			break
		}
		end += step
	}
	text := s.text
	if width != s.layout.Width || end >= len(text) || text[end] != '\n' && text[end] != '\r' || s.layout.Padded {
		return s.scanIrregular(cells)
	}
	if s.next = end + 1; text[end] == '\r' && end+1 < len(text) && text[end+1] == '\n' {
		s.next++
	}
	if width < wanted {
		starts[width] = end + 1
	}
	cells = cells[:len(s.layout.Columns)]
	for i, column := range s.layout.Columns {
		cells[i] = text[starts[column] : starts[column+1]-1]
	}
	if c := text[start]; (c <= '"' || c == s.layout.Separator) && s.layout.blank(s.text[start:end]) {
		return ErrBlank
	}
	return nil
}

func (s *Scanner) scanIrregular(cells []string) error {
	r := s.layout.split(s.text[s.Start:], s.room)
	s.room, s.next = r.cells, s.Start+r.size
	if s.Quoted || s.next-s.base >= window || s.next < s.base { // the index may have taken a quote for what it is not
		s.build(s.text, s.next, s.layout.Separator, quoting{})
		s.Quoted, s.Escaped = true, true
	}
	switch {
	case r.err != nil:
		return r.err
	case s.layout.blank(r.text):
		return ErrBlank
	case r.width != s.layout.Width:
		return s.layout.wrongWidth(r)
	}
	for i, column := range s.layout.Columns {
		cells[i] = r.cells[column]
	}
	return nil
}
