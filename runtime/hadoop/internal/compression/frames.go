package compression

import (
	"encoding/binary"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/pierrec/lz4/v4"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// frames is how Hadoop wraps a library that compresses single blocks. The data
// is a run of frames. A frame is its plain size, then chunks until that is met.
// A chunk is its compressed size and one block. Sizes are big-endian int32s.
type frames struct {
	// maxChunk is the most plain bytes that fit the buffer of Hadoop's reader. More can crash its JVM.
	maxChunk int
	// expansion bounds the plain bytes that one compressed byte can yield.
	expansion int64

	bound func(plainSize int) int
	// encode and decode fill the start of dst and return how much.
	encode, decode func(dst, src []byte) (int, error)
}

var snappyFrames = frames{
	maxChunk:  218_422,
	expansion: 22,
	bound:     s2.MaxEncodedLen,
	encode:    func(dst, src []byte) (int, error) { return len(s2.EncodeSnappy(dst, src)), nil },
	decode: func(dst, src []byte) (int, error) {
		size, err := s2.DecodedLen(src)
		if err != nil || size > len(dst) {
			return 0, errSize
		}
		_, err = s2.Decode(dst, src)
		return size, err
	},
}

var lz4Frames = frames{
	maxChunk:  261_100,
	expansion: 255,
	bound:     lz4.CompressBlockBound,
	encode:    func(dst, src []byte) (int, error) { return lz4.CompressBlock(src, dst, nil) },
	decode:    func(dst, src []byte) (int, error) { return lz4.UncompressBlock(src, dst) },
}

func (f *frames) compress(dst, src []byte) ([]byte, error) {
	dst = binary.BigEndian.AppendUint32(dst, uint32(len(src)))
	for chunk := range slices.Chunk(src, f.maxChunk) {
		dst = slices.Grow(dst, 4+f.bound(len(chunk)))
		size, err := f.encode(dst[len(dst)+4:cap(dst)], chunk)
		if err != nil {
			return nil, err
		}
		dst = binary.BigEndian.AppendUint32(dst, uint32(size))
		dst = dst[:len(dst)+size]
	}
	if len(src) > f.maxChunk {
		dst = binary.BigEndian.AppendUint32(dst, 0) // Hadoop follows several chunks with an empty frame
	}
	return dst, nil
}

func (f *frames) decompress(dst, src []byte) ([]byte, error) {
	in := dataio.NewReader(raw.String(src))
	for start := len(dst); in.Len() > 0; {
		size := int(in.Int())
		switch {
		case in.Err() != nil || size < 0 || int64(size) > int64(in.Len())*f.expansion:
			return nil, errSize
		case size > start+MaxSize-len(dst):
			return nil, errTooLarge
		}
		dst = slices.Grow(dst, size)
		for end := len(dst) + size; len(dst) < end; {
			chunk := in.Raw(in.Count())
			if chunk == "" {
				return nil, errSize
			}
			n, err := f.decode(dst[len(dst):end:end], raw.Bytes(chunk))
			if err != nil {
				return nil, err
			}
			dst = dst[:len(dst)+n]
		}
	}
	return dst, nil
}
