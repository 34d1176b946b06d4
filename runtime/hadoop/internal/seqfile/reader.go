package seqfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

const (
	recordPrefix = 8 // the two lengths
	maxVIntSize  = 5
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
	for r.offset = max(r.offset, start); r.offset < end; r.offset += int64(r.chunkSize) {
		data, err := r.read(r.offset, r.chunkSize+syncSize-1)
		if err != nil {
			return err
		}
		if i := strings.Index(data, r.sync); i >= 0 {
			r.offset += int64(i)
			return nil
		}
	}
	r.offset = r.size
	return nil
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

// cutRecords reads whole records and syncs: those that fit a chunk, or one that does not.
func (r *Reader) cutRecords() (string, error) {
	for want := r.chunkSize; ; {
		data, err := r.read(r.offset, want)
		if err != nil {
			return "", err
		}
		whole, next, err := r.measureRecords(data)
		if err != nil || whole > 0 || next == 0 {
			return data[:whole], err
		}
		if want = next; int64(want) > r.size-r.offset {
			return "", r.truncated(r.offset, "record")
		}
	}
}

// measureRecords returns how much of data is whole records and syncs, and the
// least size of the one that follows, which is zero at the reader's limit.
func (r *Reader) measureRecords(data string) (whole, next int, err error) {
	for ; ; whole += next {
		rest, offset := data[whole:], r.offset+int64(whole)
		if len(rest) < recordPrefix {
			return whole, recordPrefix, nil
		}
		size, keySize := recordSizes(rest)
		switch {
		case size == syncLength && len(rest) < syncSize:
			return whole, syncSize, nil
		case size == syncLength && rest[:syncSize] != r.sync:
			return 0, 0, errorAt(offset, errSync)
		case size == syncLength && offset >= r.limit:
			return whole, 0, nil
		case size == syncLength:
			next = syncSize
		case keySize > size:
			return 0, 0, errorAt(offset, fmt.Errorf("corrupt record: it claims a key of %d bytes out of %d", keySize, size))
		case size > maxSize:
			return 0, 0, errorAt(offset, errOverLimit("record", int64(size)))
		default:
			next = recordPrefix + int(size)
		}
		if next > len(rest) {
			return whole, next, nil
		}
	}
}

// syncLength is syncEscape, read as the length of a record.
const syncLength = 1<<32 - 1

func recordSizes(record string) (size, keySize uint32) {
	both := binary.BigEndian.Uint64(raw.Bytes(record))
	return uint32(both >> 32), uint32(both)
}

// cutBlocks reads whole blocks until they fill a chunk.
func (r *Reader) cutBlocks() (data string, err error) {
	end := r.offset
	for end < min(r.limit, r.size) && end-r.offset < int64(r.chunkSize) {
		if end, err = r.blockEnd(end); err != nil {
			return "", err
		}
	}
	if end >= r.limit && end < r.size {
		// The next range finds its first block by the marker, and would pass over a damaged one.
		if _, err := r.blockEnd(end); err != nil {
			return "", err
		}
	}
	return r.read(r.offset, int(end-r.offset))
}

// blockEnd steps over the block at start, reading only the sizes of its sections.
func (r *Reader) blockEnd(start int64) (int64, error) {
	end := start
	for section := range sections {
		data, err := r.read(end, syncSize+2*maxVIntSize)
		if err != nil {
			return 0, err
		}
		in := dataio.NewReader(data)
		if section == 0 {
			if in.Raw(syncSize) != r.sync {
				in.Fail(errSync)
			}
			in.VInt()
		}
		size := int64(in.VInt())
		end += int64(len(data)-in.Len()) + size
		switch {
		case in.Err() != nil && !errors.Is(in.Err(), dataio.ErrShort):
			return 0, errorAt(start, fmt.Errorf("corrupt block: %w", in.Err()))
		case size < 0 || size > maxSize:
			return 0, errorAt(start, errOverLimit("block", size))
		case in.Err() != nil || end > r.size:
			return 0, r.truncated(start, "block")
		}
	}
	return end, nil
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
