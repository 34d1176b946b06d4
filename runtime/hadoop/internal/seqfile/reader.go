package seqfile

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// A Reader cuts a file into chunks. It checks their framing, and leaves all
// other work to the chunks, which can be read in parallel.
type Reader struct {
	Header
	file      io.ReaderAt
	size      int64
	chunkSize int
	codec     compression.Codec
	sync      string

	offset int64 // of the next record, block or sync
	limit  int64 // the first sync at or past it belongs to another reader
}

// NewReader reads the header of a file, whose chunks will hold about chunkSize bytes.
func NewReader(file io.ReaderAt, size int64, chunkSize int) (*Reader, error) {
	r := &Reader{file: file, size: size, chunkSize: max(chunkSize, 2*syncSize), limit: size}
	if err := r.readHeader(); err != nil {
		return nil, err
	}
	var err error
	r.sync = r.Header.sync()
	r.codec, err = r.Header.codec()
	return r, err
}

func (r *Reader) readHeader() error {
	for n := 1 << 10; n <= maxHeaderSize; n *= 4 {
		data, err := r.read(0, n)
		if err != nil {
			return err
		}
		in := dataio.NewReader(data)
		switch err := r.decode(in); {
		case err == nil:
			r.offset = int64(len(data) - in.Len())
			return nil
		case !errors.Is(err, dataio.ErrShort):
			return errorAt(0, err)
		case len(data) < n:
			return r.truncated(0, "header")
		}
	}
	return errorAt(0, fmt.Errorf("the header is corrupt, or over the limit of %d MiB", maxHeaderSize>>20))
}

// Restrict keeps the reader to the records that follow the syncs which start in
// [start, end). Those before the first sync count as starting at 0. So ranges
// that cover the file between them yield each record once.
func (r *Reader) Restrict(start, end int64) error {
	if r.limit = end; end > r.size {
		return errorAt(r.size, errShrank)
	}
	if start == 0 {
		return nil
	}
	var err error
	r.offset, err = r.findSync(max(r.offset, start), end)
	return err
}

// findSync returns the offset of the first sync that starts in [start, end), or else the size of the file.
func (r *Reader) findSync(start, end int64) (int64, error) {
	for ; start < end; start += int64(r.chunkSize) {
		data, err := r.read(start, int(min(int64(r.chunkSize), end-start))+syncSize-1)
		if err != nil {
			return 0, err
		}
		if i := strings.Index(data, r.sync); i >= 0 {
			return start + int64(i), nil
		}
	}
	return r.size, nil
}

// Next returns the next chunk, or io.EOF.
func (r *Reader) Next() (*Chunk, error) {
	if r.offset >= r.size {
		return nil, io.EOF
	}
	cut := r.cutRecords
	if r.Blocks {
		cut = r.cutBlocks
	}
	data, err := cut()
	if err != nil {
		return nil, err
	}
	if data == "" {
		return nil, io.EOF
	}
	chunk := &Chunk{data: data, offset: r.offset, blocks: r.Blocks, codec: r.codec}
	r.offset += int64(len(data))
	return chunk, nil
}

// read returns n bytes, or as many as the file has, in memory that is never reused.
func (r *Reader) read(offset int64, n int) (string, error) {
	data := make([]byte, max(0, min(int64(n), r.size-offset)))
	got, err := r.file.ReadAt(data, offset)
	switch {
	case got == len(data):
		return raw.String(data), nil
	case errors.Is(err, io.EOF):
		err = errShrank
	}
	return "", errorAt(offset+int64(got), err)
}

var (
	errSync   = errors.New("the sync mark is not the file's own, so the file is corrupt")
	errShrank = errors.New("the file shrank while it was being read")
)

func errOverLimit(what string, size int64) error {
	return fmt.Errorf("a %s claims %d bytes: it is corrupt, or over the limit of %d MiB", what, size, maxSize>>20)
}

func (r *Reader) truncated(offset int64, what string) error {
	return errorAt(offset, fmt.Errorf("the file ends inside this %s, at %d bytes: it is truncated or corrupt", what, r.size))
}

func errorAt(offset int64, err error) error { return fmt.Errorf("offset %d: %w", offset, err) }
