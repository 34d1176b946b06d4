package csv

import "strings"

// Cut returns where the last whole record of text ends, or 0 if there is none.
// The text starts with a record, and does not end between a CR and its LF.
//
// It need not read from the start. Of the runs of quotes, an even one changes
// nothing. An odd one at what could be a cell's start either opens or closes a
// cell. And after any other odd one no cell is open, whatever came before. So
// it is enough to read on from the last of those.
func (s Syntax) Cut(text string) int {
	first := strings.IndexByte(text, '"')
	if first < 0 {
		return LastLineEnd(text)
	}
	for end := len(text); end > 0; {
		from := s.lastClosed(text[:end], first)
		if cut := s.cutFrom(text[:end], from); cut > 0 {
			return cut
		}
		end = len(strings.TrimRight(text[:from], `"`))
	}
	return 0
}

// LastLineEnd returns the index after the last CR or LF of text, or 0.
func LastLineEnd(text string) int {
	const stride = 512 // searching forwards is many times faster
	for end := len(text); end > 0; end -= stride {
		start := max(end-stride, 0)
		if part := text[start:end]; strings.Contains(part, "\n") || strings.Contains(part, "\r") {
			return start + strings.LastIndexAny(part, "\r\n") + 1
		}
	}
	return 0
}

// lastClosed returns the end of the last run of quotes after which no cell is open, or 0.
func (s Syntax) lastClosed(text string, firstQuote int) int {
	for firstQuote < len(text) {
		end := firstQuote + strings.LastIndexByte(text[firstQuote:], '"') + 1
		text = strings.TrimRight(text[:end], `"`)
		if (end-len(text))%2 == 1 && !s.startsCell(text) {
			return end
		}
	}
	return 0
}

// cutFrom is Cut for a text in which no cell is open at from, and looks no further back.
func (s Syntax) cutFrom(text string, from int) (cut int) {
	for open := false; from < len(text); {
		run := len(text)
		if i := strings.IndexByte(text[from:], '"'); i >= 0 {
			run = from + i
		}
		if !open {
			if n := LastLineEnd(text[from:run]); n > 0 {
				cut = from + n
			}
		}
		from = len(text) - len(strings.TrimLeft(text[run:], `"`))
		open = open != ((from-run)%2 == 1)
	}
	return cut
}

// startsCell reports whether a cell starts after before, if none is open.
func (s Syntax) startsCell(before string) bool {
	if before == "" {
		return true
	}
	c := before[len(before)-1]
	return c == s.Separator || c == '\n' || c == '\r' ||
		s.Padded && c == ' ' && len(before) > 1 && before[len(before)-2] == s.Separator
}
