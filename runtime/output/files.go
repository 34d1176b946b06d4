package output

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/commit"
	"github.com/reducegen/reducegen/runtime/internal/csv"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/row"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Text writes a line of tab-separated cells for each record, with no header.
// It quotes a cell only where input.CSV needs that to read it back.
func Text[T any](rec *codec.Record[T], path string, opts ...Option) *Files[T] {
	return newFiles(rec, format[T]{form: rec.Text, separator: "\t"}, path, opts)
}

// CSV is [Text] with commas, and a header in each file.
func CSV[T any](rec *codec.Record[T], path string, opts ...Option) *Files[T] {
	return newFiles(rec, format[T]{form: rec.Text, separator: ",", ext: ".csv", hasHeader: true}, path, opts)
}

// JSONLines writes a JSON object on a line for each record.
func JSONLines[T any](rec *codec.Record[T], path string, opts ...Option) *Files[T] {
	return newFiles(rec, format[T]{form: rec.JSON, syntax: row.JSON, ext: ".jsonl"}, path, opts)
}

// Files is a [reduce.Output] of text files.
type Files[T any] struct {
	settings  settings
	format    format[T]
	splits    []split[T]
	committer *commit.Committer
	err       error
}

func newFiles[T any](rec *codec.Record[T], f format[T], path string, opts []Option) *Files[T] {
	s := settingsOf(path, opts)
	err := errors.Join(f.form.Check(rec.Name), f.apply(s))
	return &Files[T]{settings: s, format: f, committer: commit.New(s.target), err: err}
}

func (f *format[T]) apply(s settings) error {
	if f.syntax == row.JSON && (s.separator != nil || s.syntaxes != nil) {
		return errors.New("output.JSONLines has no use for Separator, Unquoted or Spreadsheet")
	}
	if len(slices.Compact(s.syntaxes)) > 1 || len(slices.Compact(s.modes)) > 1 {
		return errors.New("output: choose one of Replace and Append, and one of Unquoted and Spreadsheet")
	}
	if s.syntaxes != nil {
		f.syntax = s.syntaxes[0]
	}
	if s.separator != nil {
		if f.separator = *s.separator; f.syntax != row.Hadoop && !csv.ValidSeparator(f.separator) {
			return fmt.Errorf("output.Separator: %q is not one ASCII character, or can be part of a value or a line end; only Unquoted takes any text", f.separator)
		}
	}
	if f.compression = s.compression; s.target.Single && s.target.Path != "-" {
		f.compression = compressionOf(s.target.Path)
	}
	if ext := s.compression.ext; ext != "" && ext != f.compression.ext {
		return fmt.Errorf("output %q: readers know a compressed file by its name; end it in %s", s.target.Path, ext)
	}
	return nil
}

func (f *Files[T]) toStdout() bool { return f.settings.target.Path == "-" }

// Check implements [reduce.Output].
func (f *Files[T]) Check(ctx context.Context, _ bool) (reduce.Terms, error) {
	single := f.settings.target.Single
	switch {
	case f.err != nil:
		return reduce.Terms{}, f.err
	case f.splits != nil && (single || f.toStdout()):
		return reduce.Terms{}, errors.New("output: SplitBy needs a directory, not a single file or standard output")
	case f.toStdout():
		return reduce.Terms{}, nil
	}
	token, err := f.committer.Begin(ctx)
	return reduce.Terms{Token: token, Parallel: !single, Remote: true}, err
}

// Open implements [reduce.Output].
func (f *Files[T]) Open(ctx context.Context, token []byte, _, _ int) (reduce.Writer[T], error) {
	if f.toStdout() {
		stdout := disk.Writer(ctx, "standard output", f.settings.stdout)
		return f.format.newWriter(stdout, func(int64) ([]byte, error) { return nil, nil }), nil
	}
	attempt := commit.NewAttempt(ctx, token)
	if f.splits != nil {
		return newSplitWriter(&f.format, f.splits, attempt), nil
	}
	return f.format.newWriter(attempt.File("", f.format.extension()), attempt.Close), nil
}

// Commit implements [reduce.Output].
func (f *Files[T]) Commit(ctx context.Context, token []byte, receipts [][]byte) error {
	if f.toStdout() {
		return nil
	}
	return f.committer.Commit(ctx, token, receipts)
}

// Abort implements [reduce.Output].
func (f *Files[T]) Abort(ctx context.Context, token []byte) error {
	return f.committer.Abort(ctx, token)
}
