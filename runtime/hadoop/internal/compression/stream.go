package compression

import (
	"bytes"
	"compress/bzip2"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

// A stream is a codec whose data is one whole stream of its library. Record
// compression starts a stream for every value, so their state is pooled.
type stream struct {
	newWriter func(io.Writer) streamWriter
	// open returns a reader of src, reusing old unless it is nil.
	open func(old, src io.Reader) (io.Reader, error)

	writers, readers sync.Pool
}

type streamWriter interface {
	io.WriteCloser
	Reset(io.Writer)
}

var zlibStream = stream{
	newWriter: func(dst io.Writer) streamWriter { return zlib.NewWriter(dst) },
	open: func(old, src io.Reader) (io.Reader, error) {
		if reader, ok := old.(zlib.Resetter); ok {
			return old, reader.Reset(src, nil)
		}
		return zlib.NewReader(src)
	},
}

var gzipStream = stream{
	newWriter: func(dst io.Writer) streamWriter { return gzip.NewWriter(dst) },
	open: func(old, src io.Reader) (io.Reader, error) {
		if reader, ok := old.(*gzip.Reader); ok {
			return old, reader.Reset(src)
		}
		return gzip.NewReader(src)
	},
}

func (s *stream) compress(dst, src []byte) ([]byte, error) {
	out := bytes.NewBuffer(dst)
	writer, ok := s.writers.Get().(streamWriter)
	if ok {
		writer.Reset(out)
	} else {
		writer = s.newWriter(out)
	}
	defer s.writers.Put(writer)
	_, err := writer.Write(src)
	err = errors.Join(err, writer.Close())
	return out.Bytes(), err
}

func (s *stream) decompress(dst, src []byte) ([]byte, error) {
	in := bytes.NewReader(src)
	old, _ := s.readers.Get().(io.Reader)
	reader, err := s.open(old, in)
	if err != nil {
		return nil, err
	}
	defer s.readers.Put(reader)
	if dst, err = appendAll(dst, reader); err == nil && in.Len() > 0 {
		return nil, errSize
	}
	return dst, err
}

func decompressBzip2(dst, src []byte) ([]byte, error) {
	return appendAll(dst, bzip2.NewReader(bytes.NewReader(src)))
}

// appendAll is io.ReadAll into the room that dst already has, up to MaxSize.
func appendAll(dst []byte, src io.Reader) ([]byte, error) {
	for start := len(dst); ; {
		if len(dst) == cap(dst) {
			dst = slices.Grow(dst, max(512, min(len(dst), start+MaxSize-len(dst))))
		}
		n, err := src.Read(dst[len(dst):cap(dst)])
		switch dst = dst[:len(dst)+n]; {
		case len(dst)-start > MaxSize:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return dst, nil
		case err != nil:
			return nil, err
		}
	}
}
