package output

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/internal/commit"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/row"
)

const (
	maxDirName = 255     // bytes, on every common file system
	maxDirs    = 100_000 // for one part
	maxPending = 4 << 20 // bytes that one part holds back, to write each file in larger pieces
)

type split[T any] struct {
	name  string
	value func(T) string
}

// SplitBy returns an output like f that puts each record in the subdirectory
// name=value, such as day=2026-03-01. Calling it again adds a level. Characters
// that mean something in a path are written as %2F, as Hive does, so no value
// leads out of the directory. The function is called from several goroutines.
func (f *Files[T]) SplitBy(name string, value func(T) string) *Files[T] {
	g := *f
	g.splits = append(slices.Clip(f.splits), split[T]{name, value})
	if name == "" || name[0] == '_' || name[0] == '.' || string(appendEscaped(nil, name)) != name {
		g.err = errors.Join(g.err, fmt.Errorf("output: SplitBy cannot name directories %q; use a word that starts with a letter", name))
	}
	return &g
}

func appendEscaped(dst []byte, value string) []byte {
	valid := utf8.ValidString(value)
	for i := range len(value) {
		c := value[i]
		dropped := i == len(value)-1 && (c == '.' || c == ' ') // by Windows
		if c < ' ' || c == 0x7f || c > 0x7f && !valid || dropped || strings.IndexByte(`"#%'*/:<=>?[\]^{|}`, c) >= 0 {
			dst = fmt.Appendf(dst, "%%%02X", c)
		} else {
			dst = append(dst, c)
		}
	}
	return dst
}

// A splitWriter writes one part as a file in each subdirectory that it has records for.
type splitWriter[T any] struct {
	*format[T]
	splits  []split[T]
	attempt *commit.Attempt

	files   map[string]*splitFile[T]
	dirty   []*splitFile[T]
	pending int
	records int64
	stored  []byte
}

type splitFile[T any] struct {
	file[T]
	text []byte
}

func newSplitWriter[T any](f *format[T], splits []split[T], attempt *commit.Attempt) *plan.BufferedWriter[T] {
	w := &splitWriter[T]{format: f, splits: splits, attempt: attempt, files: map[string]*splitFile[T]{}}
	return plan.NewBufferedWriter(func() plan.Buffer[T] { return &splitBuffer[T]{writer: w, rows: f.newRows()} }, w.close)
}

// take holds rows for a subdirectory.
func (w *splitWriter[T]) take(dir, text []byte) error {
	f := w.files[string(dir)]
	if f == nil {
		if len(w.files) == maxDirs {
			return fmt.Errorf("SplitBy gives more than %d directories; split by something coarser", maxDirs)
		}
		f = &splitFile[T]{file: file[T]{format: w.format, to: w.attempt.File(string(dir), w.extension())}}
		w.files[string(dir)] = f
	}
	if f.text == nil {
		w.dirty = append(w.dirty, f)
	}
	f.text = append(f.text, text...)
	if w.pending += len(text); w.pending < maxPending {
		return nil
	}
	return w.drain()
}

func (w *splitWriter[T]) drain() error {
	for _, f := range w.dirty {
		w.stored = w.compression.store(w.stored[:0], f.text)
		if _, err := f.write(w.stored); err != nil {
			return err
		}
		f.text = nil
	}
	w.dirty, w.pending = w.dirty[:0], 0
	return nil
}

func (w *splitWriter[T]) close() ([]byte, error) {
	_ = w.drain() // the attempt remembers a failure
	return w.attempt.Close(w.records)
}

// A splitBuffer holds formatted rows, in runs that go to one subdirectory.
type splitBuffer[T any] struct {
	writer  *splitWriter[T]
	rows    *row.Writer
	dirs    []byte
	runs    []run
	records int64
}

// A run is known by where its rows and the name of its directory start and end.
type run struct{ rowsStart, rowsEnd, dirStart, dirEnd int }

func (b *splitBuffer[T]) Add(v *T) (int, error) {
	r := run{rowsStart: len(b.rows.Buf), dirStart: len(b.dirs)}
	for _, s := range b.writer.splits {
		start, value := len(b.dirs), s.value(*v)
		if b.dirs = appendEscaped(append(append(b.dirs, s.name...), '='), value); len(b.dirs)-start > maxDirName {
			return 0, fmt.Errorf("%s=%s is too long to name a directory; split by something shorter", s.name, row.Show(value))
		}
		b.dirs = append(b.dirs, filepath.Separator)
	}
	if err := b.writer.add(b.rows, v); err != nil {
		return 0, err
	}
	b.records++
	r.rowsEnd, r.dirEnd = len(b.rows.Buf), len(b.dirs)
	if n := len(b.runs); n > 0 && string(b.dir(b.runs[n-1])) == string(b.dir(r)) {
		b.runs[n-1].rowsEnd, b.dirs = r.rowsEnd, b.dirs[:r.dirStart]
	} else {
		b.runs = append(b.runs, r)
	}
	return len(b.rows.Buf) + len(b.dirs), nil
}

func (b *splitBuffer[T]) dir(r run) []byte { return b.dirs[r.dirStart:r.dirEnd] }

func (*splitBuffer[T]) Seal() error { return nil }

// Flush counts bytes before compression, as it writes them later.
func (b *splitBuffer[T]) Flush() (int, error) {
	for _, r := range b.runs {
		if err := b.writer.take(b.dir(r), b.rows.Buf[r.rowsStart:r.rowsEnd]); err != nil {
			return 0, err
		}
	}
	size := len(b.rows.Buf)
	b.writer.records += b.records
	b.rows.Buf, b.dirs, b.runs, b.records = b.rows.Buf[:0], b.dirs[:0], b.runs[:0], 0
	return size, nil
}
