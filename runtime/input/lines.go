package input

import (
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Lines yields every line of the files that pattern names, blank ones too, without its LF, CRLF or CR.
func Lines(pattern string, opts ...Option) reduce.Stream[string] {
	return stream(pattern, settingsOf(opts), func(*blocks) (syntax[string], error) {
		return syntax[string]{csv.LastLineEnd, func(b block) plan.Piece[string] { return &linesPiece{b} }}, nil
	})
}

type linesPiece struct{ block }

func (p *linesPiece) Each(yield func(*string) error, _ func(string, error) error) (n int, err error) {
	var line string
	for lines := p.lines(); err == nil && lines.more(); n++ {
		line = lines.next()
		err = yield(&line)
	}
	return n, err
}

// A lineScanner walks the lines of a block, and keeps the block's place.
type lineScanner struct {
	*block
	start  int
	lf, cr int // the next of each, or the end of the text; sought again once start has passed it
}

func (b *block) lines() *lineScanner {
	s := &lineScanner{block: b, lf: -1, cr: -1}
	if !b.hasCR {
		s.cr = len(b.text)
	}
	return s
}

func (s *lineScanner) more() bool { return s.start < len(s.text) }

func (s *lineScanner) next() string {
	if s.lf < s.start {
		s.lf = s.find('\n')
	}
	if s.cr < s.start {
		s.cr = s.find('\r')
	}
	end := min(s.lf, s.cr)
	s.at, s.start = s.start, end+1
	if s.lf == end+1 {
		s.start++
	}
	return s.text[s.at:end]
}

func (s *lineScanner) find(c byte) int {
	if i := strings.IndexByte(s.text[s.start:], c); i >= 0 {
		return s.start + i
	}
	return len(s.text)
}
