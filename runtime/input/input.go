// Package input makes streams of records from files, standard input and Go
// iterators. It knows file formats, and nothing of what a job does with a record.
//
// A pattern is a file, a directory, a glob in which ** spans directories, or "-"
// for standard input. Files are read in order of name, and by every core at once.
// In a directory, names that start with "_" or "." are passed over, so the result
// of one job is the input of the next. A file whose name ends in .gz, .zst or
// .bz2 is decompressed.
package input

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/row"
)

// An Option says how a file was saved, where that cannot be told from the file.
// A format ignores the options that mean nothing to it.
type Option func(*settings)

type settings struct {
	stdin     io.Reader
	encoding  encoding.Encoding // nil for UTF-8
	maxRecord int
	blockSize int
	noHeader  bool
	separator byte
	dialect   row.Dialect
	err       error
}

func settingsOf(opts []Option) settings {
	s := settings{stdin: os.Stdin, maxRecord: 64 << 20, blockSize: plan.PieceSize}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// NoHeader says that the columns of a CSV are the record's fields, in order.
func NoHeader() Option { return func(s *settings) { s.noHeader = true } }

// Separator names the one ASCII character between the cells of a CSV.
func Separator(separator string) Option {
	return func(s *settings) {
		if !csv.ValidSeparator(separator) {
			s.err = fmt.Errorf("input.Separator: %q is not one ASCII character, or can be part of a value or a line end", separator)
			return
		}
		s.separator = separator[0]
	}
}

// Encoding names the character set as a web page would: "windows-1252",
// "shift_jis", "utf-16le". Without it text is UTF-8. A byte-order mark overrules both.
func Encoding(name string) Option {
	return func(s *settings) {
		enc, err := htmlindex.Get(name)
		if err != nil || enc == encoding.Replacement {
			s.err = fmt.Errorf("input.Encoding: %q is not known; use a name such as windows-1252, shift_jis or utf-16le", name)
		} else if canonical, _ := htmlindex.Name(enc); canonical != "utf-8" {
			s.encoding = enc
		}
	}
}

// DecimalPoint says that the numbers of a CSV are written as in 1,234.5.
func DecimalPoint() Option { return func(s *settings) { s.dialect.Decimal = '.' } }

// DecimalComma says that the numbers of a CSV are written as in 1.234,5.
func DecimalComma() Option { return func(s *settings) { s.dialect.Decimal = ',' } }

// Zone names the location of the times that have no offset. Without it they are in UTC.
func Zone(location *time.Location) Option { return func(s *settings) { s.dialect.Zone = location } }

// MaxRecord sets the size of the longest record, which is otherwise 64 MiB. The
// limit is there so that a quote which is never closed does not fill the memory.
func MaxRecord(bytes int) Option {
	return func(s *settings) {
		if s.maxRecord = bytes; bytes <= 0 || bytes > 1<<30 {
			s.err = errors.New("input.MaxRecord: the limit must be from 1 byte to 1 GiB")
		}
	}
}

// Stdin makes the pattern "-" stand for r.
func Stdin(r io.Reader) Option { return func(s *settings) { s.stdin = r } }
