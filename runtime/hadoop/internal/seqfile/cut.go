package seqfile

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

const (
	recordPrefix = 8 // the two lengths
	maxVIntSize  = 5
	// trustedSize is how much is allocated on the word of a length alone.
	trustedSize = 2 << 20
)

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
		if err := r.checkExtent("record", r.offset, r.offset+int64(next)); err != nil {
			return "", err
		}
		want = next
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
	return end, r.checkExtent("block", start, end)
}

// checkExtent comes before memory is spent on a record or a block. A damaged
// length is given away by the sync that it runs over.
func (r *Reader) checkExtent(what string, start, end int64) error {
	if end > r.size {
		return r.truncated(start, what)
	}
	if end-start <= trustedSize {
		return nil
	}
	sync, err := r.findSync(start+1, end)
	if err == nil && sync < end {
		return errorAt(start, fmt.Errorf("corrupt %s: its length runs over the sync mark at offset %d", what, sync))
	}
	return err
}
