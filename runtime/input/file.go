package input

import (
	"bufio"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/listing"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// decompressors are found by a file's extension. None holds more than memory.
var decompressors = map[string]func(io.Reader) (io.Reader, error){
	".gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
	".zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	".bz2": func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil },
}

// A file is an open input.
type file struct {
	name  string
	text  io.Reader
	plain bool // text is the stored bytes themselves, and they can be read from any offset

	ctx    context.Context
	handle *disk.File // nil for standard input
	stored io.Reader
	read   int64 // how many stored bytes have been read
	size   int64 // and how many there should be, or -1
}

func openFile(ctx context.Context, split plan.Split, s *settings) (f *file, err error) {
	f = &file{name: displayName(split.Name), ctx: ctx, size: split.Length, plain: split.Length >= 0}
	open := func() (*disk.File, error) { return disk.For(ctx).Open(split.Name) }
	switch {
	case split.Name == listing.Stdin:
		f.stored = disk.Reader(ctx, f.name, s.stdin)
	case split.Length < 0: // opening a named pipe waits for its writer
		if f.handle, err = disk.Await(ctx, open); err == nil {
			f.stored = disk.Reader(ctx, f.name, f.handle)
		}
	default:
		f.handle, err = open()
		f.stored = f.handle
	}
	if err != nil {
		return nil, err
	}
	if split.Detail != nil {
		f.size = -1 // until the header has been read
	}
	f.text = f
	if decompress := decompressors[strings.ToLower(filepath.Ext(split.Name))]; decompress != nil {
		f.plain = false
		stored := bufio.NewReaderSize(f, 64<<10)
		if _, err = stored.Peek(1); err == nil { // even no text takes some bytes
			f.text, err = decompress(stored)
		}
		if err != nil {
			return nil, errors.Join(f.explain(err), f.Close())
		}
	}
	return f, nil
}

// Read reads the stored bytes. A file may have grown since it was listed, but not shrunk.
func (f *file) Read(p []byte) (int, error) {
	if f.ctx.Err() != nil {
		return 0, context.Cause(f.ctx)
	}
	n, err := f.stored.Read(p)
	if f.read += int64(n); errors.Is(err, io.EOF) && f.read < f.size {
		err = &fs.PathError{Op: "read", Path: f.name, Err: errors.New("the file shrank while it was read; run the job again when nothing is writing it")}
	}
	return n, err
}

// explain adds the file's name to an error of reading it.
func (f *file) explain(err error) error {
	switch {
	case errors.As(err, new(*fs.PathError)):
		return err
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s: the data is cut short; check that the file was copied whole", f.name)
	}
	return fmt.Errorf("%s: %w", f.name, err)
}

func (f *file) Close() error {
	if f.handle == nil {
		return nil
	}
	return f.handle.Close()
}

// displayName quotes a file's name if it is not safe for a terminal.
func displayName(name string) string {
	switch {
	case name == listing.Stdin:
		return "standard input"
	case strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }):
		return strconv.Quote(name)
	}
	return name
}
