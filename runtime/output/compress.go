package output

import (
	"bytes"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// A compression turns each buffer into a gzip member or a zstd frame of its own.
// A file of several is as good as one, and they can be made in parallel. The zero value is none.
type compression struct {
	ext      string
	compress func(dst, text []byte) []byte
}

var gzipped, zstandard = compression{".gz", appendGzip}, compression{".zst", appendZstd}

// compressionOf returns the compression that a reader expects of a file with the given name.
func compressionOf(name string) compression {
	for _, c := range []compression{gzipped, zstandard} {
		if strings.EqualFold(filepath.Ext(name), c.ext) {
			return c
		}
	}
	return compression{}
}

// store returns the stored form of text, which is text itself or else is built in room.
func (c compression) store(room, text []byte) []byte {
	if c.compress == nil {
		return text
	}
	return c.compress(room, text)
}

var gzipWriters = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

func appendGzip(dst, text []byte) []byte {
	member := bytes.NewBuffer(dst)
	w := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(w)
	w.Reset(member)
	_, _ = w.Write(text) // to memory
	_ = w.Close()
	return member.Bytes()
}

var zstdWriters = sync.Pool{New: func() any {
	w, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
		zstd.WithWindowSize(512<<10), zstd.WithZeroFrames(true)) // the options are valid
	return w
}}

func appendZstd(dst, text []byte) []byte {
	w := zstdWriters.Get().(*zstd.Encoder)
	defer zstdWriters.Put(w)
	return w.EncodeAll(text, dst)
}
