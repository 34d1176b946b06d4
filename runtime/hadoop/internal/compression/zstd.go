package compression

import (
	"errors"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// zstdExpansion bounds what one byte can yield: a block of four bytes can repeat its last 128 Ki times.
const zstdExpansion = 128 << 10 / 4

var (
	zstdEncoder = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithWindowSize(1<<20))
	})
	zstdDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
		return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecoderMaxMemory(MaxSize))
	})
)

func compressZstd(dst, src []byte) ([]byte, error) {
	encoder, err := zstdEncoder()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(src, dst), nil
}

func decompressZstd(dst, src []byte) ([]byte, error) {
	decoder, err := zstdDecoder()
	if err != nil {
		return nil, err
	}
	var frame zstd.Header
	if frame.Decode(src) == nil && frame.FrameContentSize > uint64(len(src))*zstdExpansion {
		return nil, errSize
	}
	if dst, err = decoder.DecodeAll(src, dst); errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, errTooLarge
	}
	return dst, err
}
