package input

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// A block is some whole records of a file. Its memory is never reused, so a record's strings can be parts of it.
type block struct {
	text   string
	name   string
	stored int64 // how many of the file's bytes it stands for
	hasCR  bool

	at            int   // where the record in hand starts
	line, counted int64 // the number of the line that starts at counted
}

func (b *block) Size() int64 { return b.stored }

func (b *block) Place() string {
	b.line += countLines(b.text[b.counted:b.at], b.hasCR)
	b.counted = int64(b.at)
	return fmt.Sprintf("%s:%d", b.name, b.line)
}

// countLines counts each LF, CR and CRLF as one.
func countLines(text string, hasCR bool) int64 {
	n := strings.Count(text, "\n")
	if !hasCR {
		return int64(n)
	}
	for ; len(text) > 8; text = text[8:] {
		n += bits.OnesCount64(word.Equal(word.Load(text), '\r'*word.Ones) &^ word.Equal(word.Load(text[1:]), '\n'*word.Ones))
	}
	return int64(n + strings.Count(text, "\r") - strings.Count(text, "\r\n"))
}

// blocks cuts a file into blocks.
type blocks struct {
	file        *file
	size, limit int

	pending  []byte // read, and not yet handed out
	ended    bool
	offset   int64 // of pending
	line     int64 // likewise
	reported int64 // stored bytes that blocks have stood for
}

func newBlocks(f *file, s *settings) *blocks {
	return &blocks{file: f, size: s.blockSize, limit: s.maxRecord, line: 1}
}

// start deals with a byte-order mark, and from then on reads the file as UTF-8.
func (b *blocks) start(enc encoding.Encoding) error {
	const utf8Mark = "\ufeff"
	if err := b.fill(max(b.size, len(utf8Mark))); err != nil {
		return err
	}
	switch head := raw.String(b.pending); {
	case strings.HasPrefix(head, utf8Mark):
		b.skip(len(utf8Mark))
		return nil
	case strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff"):
		enc = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case enc == nil:
		return nil
	}
	stored := io.Reader(bytes.NewReader(b.pending))
	if !b.ended {
		stored = io.MultiReader(stored, b.file.text)
	}
	b.file.text, b.file.plain = transform.NewReader(stored, enc.NewDecoder()), false
	b.pending, b.ended = nil, false
	return nil
}

// jump moves to an excerpt of a plain file.
func (b *blocks) jump(offset, length, line int64) {
	f := b.file
	f.stored, f.read, f.size = io.NewSectionReader(f.handle, offset, length), 0, length
	b.pending, b.ended, b.offset, b.line, b.reported = nil, false, offset, line, 0
}

// fill reads until n bytes are pending, or the file ends.
func (b *blocks) fill(n int) error {
	for len(b.pending) < n && !b.ended {
		if len(b.pending) == cap(b.pending) {
			b.grow(n)
		}
		read, err := b.file.text.Read(b.pending[len(b.pending):cap(b.pending)])
		b.pending = b.pending[:len(b.pending)+read]
		if b.ended = errors.Is(err, io.EOF); err != nil && !b.ended {
			return b.file.explain(err)
		}
	}
	return nil
}

// grow moves what is pending to new memory, with room for n bytes or for what is left of a small file.
func (b *blocks) grow(n int) {
	f := b.file
	switch left := f.size - f.read; {
	case f.plain && left >= 0:
		n = int(min(int64(n), int64(len(b.pending))+left+1)) // one more, to meet the end
	case f.size >= 0 && b.offset == 0:
		n = int(min(int64(n), int64(2*len(b.pending))+4*f.size+512)) // a guess
	}
	b.pending = append(make([]byte, 0, n), b.pending...)
}

// head returns the first lines of what is pending, enough to hold any header.
func (b *blocks) head() (string, error) {
	for size := plan.PieceSize; ; size *= 2 {
		if err := b.fill(size); err != nil {
			return "", err
		}
		text := raw.String(b.pending)
		if b.ended {
			return text, nil
		}
		if n := csv.LastLineEnd(strings.TrimSuffix(text, "\r")); n > 0 {
			return text[:n], nil
		}
		if size > b.limit {
			return "", b.tooLong()
		}
	}
}

// skip passes over n pending bytes, and returns them.
func (b *blocks) skip(n int) block {
	text := raw.String(b.pending[:n])
	skipped := block{text: text, name: b.file.name, line: b.line, hasCR: strings.Contains(text, "\r")}
	b.pending, b.offset, b.line = b.pending[n:], b.offset+int64(n), b.line+countLines(text, skipped.hasCR)
	return skipped
}

// next returns the next block, or io.EOF.
func (b *blocks) next(cut func(string) int) (block, error) {
	most := b.limit + len("\r\n")
	for size := min(b.size, most); ; size = min(2*size, most) {
		if err := b.fill(size); err != nil {
			return block{}, err
		}
		n := len(b.pending)
		if n == 0 {
			return block{}, io.EOF
		}
		if !b.ended || n > size {
			n = cut(strings.TrimSuffix(raw.String(b.pending[:size]), "\r")) // its LF may follow
		}
		if n > 0 {
			next := b.skip(n)
			next.stored, b.reported = b.file.read-b.reported, b.file.read
			return next, nil
		}
		if size == most {
			return block{}, b.tooLong()
		}
	}
}

func (b *blocks) tooLong() error {
	return fmt.Errorf("%s:%d: the record is longer than %d bytes; look for a quote that is never closed, or raise input.MaxRecord", b.file.name, b.line, b.limit)
}
