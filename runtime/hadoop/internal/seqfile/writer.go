package seqfile

import (
	"fmt"
	"io"

	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
)

// syncInterval is Hadoop's default for the least distance between the syncs of a file without blocks.
const syncInterval = 100 << 10

// A Writer writes a file from batches, which can be filled and compressed in parallel.
type Writer struct {
	file      io.Writer
	blocks    bool
	codec     compression.Codec
	sync      string
	sinceSync int
	records   int64
}

// Check reports whether a file with this header can be written.
func (h *Header) Check() error {
	codec, err := h.codec()
	switch {
	case err != nil:
		return err
	case codec.Compress == nil && (h.Codec != "" || h.Blocks):
		return fmt.Errorf("cannot write with the codec %q; use zlib, gzip, Snappy, LZ4 or zstd", h.Codec)
	case len(h.encode()) > maxHeaderSize:
		return fmt.Errorf("the metadata is over the limit of %d MiB", maxHeaderSize>>20)
	}
	return nil
}

// NewWriter writes a header that has passed Check.
func NewWriter(file io.Writer, h *Header) (*Writer, error) {
	codec, err := h.codec()
	if err != nil {
		return nil, err
	}
	if _, err := file.Write(h.encode()); err != nil {
		return nil, err
	}
	return &Writer{file: file, blocks: h.Blocks, codec: codec, sync: h.sync()}, nil
}

// Records is how many have been flushed.
func (w *Writer) Records() int64 { return w.records }

// write writes a sealed batch, leaving out its sync if it needs none and none is due.
func (w *Writer) write(batch []byte) (int, error) {
	if w.blocks || w.sinceSync >= syncInterval {
		w.sinceSync = 0
	} else {
		batch = batch[syncSize:]
	}
	w.sinceSync += len(batch)
	return w.file.Write(batch)
}
