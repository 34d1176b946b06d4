// Package output stores the result of a job in files, or hands it to a function.
// It knows file formats, and nothing of how the records were made.
//
// [Text], [CSV] and [JSONLines] write a directory that holds part-r-00000 and so
// on, which are the result in order, and _SUCCESS. It appears whole, by one
// rename, or not at all. One that exists is refused before any input is read,
// unless [Replace] or [Append] is given. The path "-" is standard output, which
// cannot take rows back.
package output

import (
	"io"
	"os"

	"github.com/reducegen/reducegen/runtime/internal/commit"
	"github.com/reducegen/reducegen/runtime/internal/row"
)

// An Option changes how files are written. One that does not fit the format or the path is an error.
type Option func(*settings)

type settings struct {
	target      commit.Target
	stdout      io.Writer
	compression compression
	separator   *string
	syntaxes    []row.Syntax
	modes       []commit.Mode
}

func settingsOf(path string, opts []Option) settings {
	s := settings{target: commit.Target{Path: path}, stdout: os.Stdout}
	for _, opt := range opts {
		opt(&s)
	}
	return s
}

// Replace swaps the new result for an old one, once it is whole. It refuses a
// directory that no job wrote, and a new result that has no records.
func Replace() Option { return mode(commit.Replace) }

// Append adds the new parts after those of an old result, all at once.
func Append() Option { return mode(commit.Append) }

func mode(m commit.Mode) Option {
	return func(s *settings) { s.target.Mode, s.modes = m, append(s.modes, m) }
}

// AllowEmpty lets [Replace] put a result with no records in the place of another.
func AllowEmpty() Option { return func(s *settings) { s.target.AllowEmpty = true } }

// SingleFile makes the path name one file, not a directory of parts. It is
// compressed if its name ends in .gz or .zst.
func SingleFile() Option { return func(s *settings) { s.target.Single = true } }

// Gzip compresses each file, and adds .gz to the name of a part.
func Gzip() Option { return func(s *settings) { s.compression = gzipped } }

// Zstd compresses each file, and adds .zst to the name of a part.
func Zstd() Option { return func(s *settings) { s.compression = zstandard } }

// Separator sets what comes between cells: one ASCII character, or with [Unquoted] any text.
func Separator(separator string) Option { return func(s *settings) { s.separator = &separator } }

// Unquoted writes what Hadoop's TextOutputFormat does: strings byte for byte,
// and floats and bytes as Java prints them. A string that holds the separator
// or a line end will not read back.
func Unquoted() Option { return syntax(row.Hadoop) }

// Spreadsheet keeps strings as text when the file is opened in a spreadsheet.
// One that would run as a formula gets an apostrophe before it, one that would
// become a number or a date is written as ="007", and a byte-order mark says UTF-8.
func Spreadsheet() Option { return syntax(row.Spreadsheet) }

func syntax(syntax row.Syntax) Option {
	return func(s *settings) { s.syntaxes = append(s.syntaxes, syntax) }
}

// Stdout makes the path "-" stand for w.
func Stdout(w io.Writer) Option { return func(s *settings) { s.stdout = w } }
