package compression

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

var writable = []string{Zlib, Gzip, Snappy, LZ4, Zstd}

func mustCodec(t require.TestingT, class string) Codec {
	codec, err := ByClass(class)
	require.NoError(t, err)
	return codec
}

func roundTrip(t require.TestingT, codec Codec, plain []byte) {
	stored, err := codec.Compress([]byte("kept"), plain)
	require.NoError(t, err)
	require.Equal(t, "kept", string(stored[:4]))
	got, err := codec.Decompress([]byte("kept"), stored[4:])
	require.NoError(t, err)
	require.True(t, bytes.Equal(slices.Concat([]byte("kept"), plain), got))
}

func TestRoundTrip(t *testing.T) {
	noise := make([]byte, 600_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, class := range writable {
		codec := mustCodec(t, class)
		t.Run(class, rapid.MakeCheck(func(t *rapid.T) {
			roundTrip(t, codec, bytes.Repeat(rapid.SliceOf(rapid.Byte()).Draw(t, "unit"), rapid.IntRange(0, 50).Draw(t, "times")))
		}))
		for _, size := range []int{snappyFrames.maxChunk, snappyFrames.maxChunk + 1, lz4Frames.maxChunk + 1, len(noise)} {
			roundTrip(t, codec, noise[:size])
			roundTrip(t, codec, make([]byte, size))
		}
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	for _, class := range writable {
		codec := mustCodec(t, class)
		stored, err := codec.Compress(nil, bytes.Repeat([]byte("again and "), 20))
		require.NoError(t, err)
		for cut := 1; cut < len(stored); cut++ {
			_, err := codec.Decompress(nil, stored[:cut])
			require.Error(t, err, "%s cut at %d", class, cut)
		}
		_, err = codec.Decompress(nil, append(stored, 1))
		require.Error(t, err, "%s with a byte too many", class)
	}
}

func TestClaimedSizesAreNotAllocated(t *testing.T) {
	const claim = 200 << 20
	frame := append(binary.BigEndian.AppendUint32(nil, claim), 0, 0, 0, 1, 0)
	for class, stored := range map[string][]byte{
		Snappy: frame,
		LZ4:    frame,
		Zstd:   append(binary.LittleEndian.AppendUint32([]byte("\x28\xb5\x2f\xfd\x80\x00"), claim), 1, 0, 0),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := mustCodec(t, class).Decompress(nil, stored)
		runtime.ReadMemStats(&after)
		require.ErrorIs(t, err, errSize, class)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(1<<20), class)
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestAnEndlessStreamIsRefused(t *testing.T) {
	_, err := appendAll(make([]byte, 0, MaxSize+1), zeros{})
	assert.ErrorIs(t, err, errTooLarge)
}

func TestUnknownCodecIsNamed(t *testing.T) {
	_, err := ByClass("com.hadoop.compression.lzo.LzoCodec")
	assert.ErrorContains(t, err, `"com.hadoop.compression.lzo.LzoCodec" is not supported`)
}
