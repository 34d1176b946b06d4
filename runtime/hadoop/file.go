package hadoop

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/reducegen/reducegen/runtime/hadoop/internal/seqfile"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/listing"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// A Header is what a SequenceFile says of itself.
type Header struct {
	// KeyClass and ValueClass are the names of Java classes.
	KeyClass, ValueClass string
	// Codec is empty if the file is not compressed.
	Codec Codec
	// Blocks reports whether Codec compresses blocks of records, and not each value.
	Blocks   bool
	Metadata map[string]string
}

// ReadHeader returns the header of the first file that [Input] would read for pattern.
func ReadHeader(ctx context.Context, pattern string) (Header, error) {
	files, err := list(ctx, pattern)
	if err != nil {
		return Header{}, err
	}
	if len(files) == 0 {
		return Header{}, fmt.Errorf("%s holds no SequenceFile", pattern)
	}
	file, err := openFile(ctx, files[0].Name)
	if err != nil {
		return Header{}, err
	}
	h := file.chunks.Header
	return Header{h.KeyClass, h.ValueClass, Codec(h.Codec), h.Blocks, h.Metadata}, file.Close()
}

// list finds the files of a pattern, without the index of any MapFile.
func list(ctx context.Context, pattern string) ([]listing.File, error) {
	files, err := listing.Match(ctx, pattern)
	if err != nil {
		return nil, err
	}
	indexes := map[string]bool{}
	for _, file := range files {
		if file.Size < 0 {
			return nil, fmt.Errorf("%s: a SequenceFile cannot be read from a pipe; save it to a file", file.Name)
		}
		if dir, base := filepath.Split(file.Name); base == "data" {
			indexes[dir+"index"] = true
		}
	}
	return slices.DeleteFunc(files, func(file listing.File) bool { return indexes[file.Name] }), nil
}

// A file is an open SequenceFile.
type file struct {
	*disk.File
	name   string
	chunks *seqfile.Reader
}

func openFile(ctx context.Context, name string) (*file, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	handle, err := disk.For(ctx).Open(name)
	if err != nil {
		return nil, err
	}
	f := &file{File: handle, name: name}
	info, err := handle.Stat()
	if err == nil {
		f.chunks, err = seqfile.NewReader(handle, info.Size(), plan.PieceSize)
	}
	if err != nil {
		return nil, errors.Join(f.wrap(err), handle.Close())
	}
	return f, nil
}

func (f *file) wrap(err error) error { return fmt.Errorf("%s: %w", f.name, err) }
