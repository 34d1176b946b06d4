// Package seqfile is the SequenceFile container, version 6. It deals in the
// bytes of keys and values, and knows nothing of their types or of jobs.
//
//	file    header, then records and syncs, or blocks
//	header  "SEQ", 6, key class, value class, compressed?, blocks?, codec class if compressed,
//	        Int count of metadata pairs, the pairs in key order, a marker of 16 bytes
//	sync    Int -1, the marker
//	record  Int length of key and value, Int length of key, key, value (compressed, if the file is)
//	block   sync, VInt count of records, four sections: key lengths, keys, value lengths, values
//	section VInt size, then that many compressed bytes; the lengths in it are VInts
//
// Strings are Text. A reader can start at any sync, which is how a file is split.
package seqfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
)

const (
	magic      = "SEQ"
	version    = 6
	markerSize = 16
	syncEscape = "\xff\xff\xff\xff"
	syncSize   = len(syncEscape) + markerSize

	// maxSize limits a record, and a section of a block, whether compressed or not.
	maxSize       = compression.MaxSize
	maxHeaderSize = 16 << 20
)

// A Header says what a file holds and how.
type Header struct {
	KeyClass, ValueClass string
	// Codec is the class that compresses, or empty.
	Codec string
	// Blocks says that the codec compresses blocks of records, and not each value.
	Blocks   bool
	Metadata map[string]string
	Marker   [markerSize]byte
}

// WithNewMarker returns a copy of h with a random marker, which no record is likely to hold.
func (h *Header) WithNewMarker() *Header {
	fresh := *h
	_, _ = rand.Read(fresh.Marker[:]) // never fails
	return &fresh
}

func (h *Header) sync() string { return syncEscape + string(h.Marker[:]) }

func (h *Header) codec() (compression.Codec, error) {
	if h.Codec == "" {
		return compression.Codec{}, nil
	}
	return compression.ByClass(h.Codec)
}

func (h *Header) encode() []byte {
	out := dataio.Writer{Data: append([]byte(magic), version)}
	out.Text(h.KeyClass)
	out.Text(h.ValueClass)
	out.Boolean(h.Codec != "")
	out.Boolean(h.Blocks)
	if h.Codec != "" {
		out.Text(h.Codec)
	}
	out.Count(len(h.Metadata))
	for _, name := range slices.Sorted(maps.Keys(h.Metadata)) {
		out.Text(name)
		out.Text(h.Metadata[name])
	}
	return append(out.Data, h.Marker[:]...)
}

// decode returns dataio.ErrShort if the header goes on past the end of in.
func (h *Header) decode(in *dataio.Reader) error {
	if start := in.Raw(min(len(magic), in.Len())); start != magic[:len(start)] {
		return fmt.Errorf("not a SequenceFile: it starts with %q and not %q", start, magic)
	}
	if v := in.Byte(); v != version {
		in.Fail(fmt.Errorf("SequenceFile version %d is not supported; Hadoop has written version %d since 2007", v, version))
	}
	*h = Header{KeyClass: in.Text(), ValueClass: in.Text(), Metadata: map[string]string{}}
	compressed := in.Boolean()
	h.Blocks = in.Boolean()
	if compressed {
		h.Codec = in.Text()
	}
	if h.Codec == "" && (compressed || h.Blocks) {
		in.Fail(errors.New("corrupt header: it has compression but no codec"))
	}
	for pairs := uint32(in.Int()); pairs > 0 && in.Err() == nil; pairs-- {
		name := in.Text()
		h.Metadata[name] = in.Text()
	}
	copy(h.Marker[:], in.Raw(markerSize))
	return in.Err()
}
