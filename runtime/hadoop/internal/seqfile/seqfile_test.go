package seqfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
)

const fixtures = "../../testdata/seq/"

type record struct{ key, value string }

func fixture(t require.TestingT, name string) []byte {
	data, err := os.ReadFile(fixtures + name)
	require.NoError(t, err)
	return data
}

func open(file []byte, chunkSize int) (*Reader, error) {
	return NewReader(bytes.NewReader(file), int64(len(file)), chunkSize)
}

// read reads a file as splits of the given size.
func read(file []byte, chunkSize, splitSize int) (records []record, err error) {
	for start := 0; err == nil && start < max(len(file), 1); start += splitSize {
		var r *Reader
		if r, err = open(file, chunkSize); err == nil {
			err = r.Restrict(int64(start), int64(min(start+splitSize, len(file))))
		}
		if err == nil {
			records, err = appendRecords(records, r)
		}
	}
	return records, err
}

func appendRecords(records []record, r *Reader) ([]record, error) {
	for {
		chunk, err := r.Next()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		if err := chunk.Each(func(key, value string) error {
			records = append(records, record{key, value})
			return nil
		}); err != nil {
			return nil, fmt.Errorf("%s: %w", chunk.Place(), err)
		}
	}
}

func readWhole(file []byte) ([]record, error) { return read(file, 4096, len(file)+1) }

func write(t require.TestingT, h *Header, batches ...[]record) []byte {
	require.NoError(t, h.Check())
	var file bytes.Buffer
	w, err := NewWriter(&file, h)
	require.NoError(t, err)
	batch := w.NewBatch()
	for _, records := range batches {
		for _, r := range records {
			_, err := batch.Add([]byte(r.key), []byte(r.value))
			require.NoError(t, err)
		}
		require.NoError(t, batch.Seal())
		_, err := batch.Flush()
		require.NoError(t, err)
	}
	return file.Bytes()
}

func TestWritesTheBytesThatHadoopWrote(t *testing.T) {
	for _, name := range []string{
		"none", "metadata", "empty", "empty-block", "types-text-long", "types-null-bytes", "types-text-null-record-snappy",
	} {
		file := fixture(t, name+".seq")
		r, err := open(file, 4096)
		require.NoError(t, err)
		records, err := appendRecords(nil, r)
		require.NoError(t, err)
		assert.Equal(t, file, write(t, &r.Header, records), name)
	}
}

func TestBlockLayoutIsPinned(t *testing.T) {
	h := &Header{KeyClass: "K", ValueClass: "V", Codec: compression.Snappy, Blocks: true, Marker: [16]byte([]byte("0123456789abcdef"))}
	assert.Equal(t,
		"SEQ\x06\x01K\x01V\x01\x01\x29org.apache.hadoop.io.compress.SnappyCodec\x00\x00\x00\x000123456789abcdef"+
			"\xff\xff\xff\xff0123456789abcdef\x02"+
			"\x0c\x00\x00\x00\x02\x00\x00\x00\x04\x02\x04\x01\x02"+
			"\x0d\x00\x00\x00\x03\x00\x00\x00\x05\x03\x08abc"+
			"\x0c\x00\x00\x00\x02\x00\x00\x00\x04\x02\x04\x00\x00"+
			"\x04\x00\x00\x00\x00",
		string(write(t, h, []record{{"a", ""}, {"bc", ""}})))
}

func TestAnySplitsYieldEachRecordOnce(t *testing.T) {
	records := rapid.Custom(func(t *rapid.T) record {
		return record{rapid.String().Draw(t, "key"), strings.Repeat("\xff", rapid.IntRange(0, 300).Draw(t, "value"))}
	})
	codecs := rapid.SampledFrom([]string{"", compression.Zlib, compression.Gzip, compression.Snappy, compression.LZ4, compression.Zstd})
	rapid.Check(t, func(t *rapid.T) {
		h := &Header{Codec: codecs.Draw(t, "codec"), Marker: [16]byte([]byte("0123456789abcdef"))}
		h.Blocks = h.Codec != "" && rapid.Bool().Draw(t, "blocks")
		batches := rapid.SliceOfN(rapid.SliceOfN(records, 0, 8), 0, 8).Draw(t, "batches")
		got, err := read(write(t, h, batches...), rapid.IntRange(1, 2000).Draw(t, "chunk"), rapid.IntRange(7, 3000).Draw(t, "split"))
		require.NoError(t, err)
		assert.Equal(t, slices.Concat(batches...), got)
	})
}

func TestSplitsStartAtHadoopsSyncs(t *testing.T) {
	for name, count := range map[string]int{"long-none.seq": 600, "long-record-default.seq": 400, "long-block-default.seq": 2000} {
		file := fixture(t, name)
		want, err := readWhole(file)
		require.NoError(t, err)
		require.Len(t, want, count)
		for _, splitSize := range []int{1, 19, 20, 21, 1000, 2013} {
			got, err := read(file, 100, splitSize)
			require.NoError(t, err)
			require.Equal(t, want, got, "%s in splits of %d", name, splitSize)
		}
	}
}

func TestPlainFilesGetSyncsAtHadoopsInterval(t *testing.T) {
	h := &Header{Marker: [16]byte([]byte("0123456789abcdef"))}
	batch := []record{{"k", strings.Repeat("v", syncInterval/2)}}
	assert.Equal(t, 4, bytes.Count(write(t, h, slices.Repeat([][]record{batch}, 10)...), []byte(h.sync())))
}

// The format has no footer, so a cut between two records or blocks leaves a sound file. Every other cut must be seen.
func TestEveryCutIsAnErrorWithItsOffset(t *testing.T) {
	for name, soundCuts := range map[string]int{
		"none.seq": 5, "metadata.seq": 5, "record-gzip.seq": 5, "block-snappy.seq": 1, "long-block-default.seq": 5,
	} {
		file := fixture(t, name)
		for cut := range file {
			if _, err := readWhole(file[:cut]); err != nil {
				require.Regexp(t, `^offset \d+: the file ends inside this`, err.Error(), "%s cut at %d", name, cut)
			} else {
				soundCuts--
			}
		}
		assert.Zero(t, soundCuts, name)
	}
}

func TestDamagedSyncIsSeenByTheSplitBefore(t *testing.T) {
	for _, name := range []string{"long-none.seq", "long-block-default.seq"} {
		file := fixture(t, name)
		r, err := open(file, 100)
		require.NoError(t, err)
		at := bytes.LastIndex(file, []byte(r.sync))
		file[at+10]++
		for _, splitSize := range []int{100, at, len(file)} {
			_, err := read(file, 100, splitSize)
			require.ErrorIs(t, err, errSync)
			require.ErrorContains(t, err, fmt.Sprintf("offset %d:", at))
		}
	}
}

func TestCorruptFilesAreExplained(t *testing.T) {
	const firstRecord, firstBlock = 78, 121
	for _, c := range []struct {
		name        string
		at          int
		patch, want string
	}{
		{"none.seq", 0, "PAR", `offset 0: not a SequenceFile: it starts with "PAR"`},
		{"none.seq", 3, "\x04", "offset 0: SequenceFile version 4 is not supported"},
		{"none.seq", 57, "\x01", "offset 0: corrupt header: it has compression but no codec"},
		{"none.seq", 58, "\x7f", "offset 0: the file ends inside this header"},
		{"none.seq", firstRecord, "\x7f", "offset 78: a record claims 2130706442 bytes"},
		{"none.seq", firstRecord, "\x0f", "offset 78: the file ends inside this record, at 488 bytes"},
		{"none.seq", firstRecord + 7, "\x0b", "offset 78: corrupt record: it claims a key of 11 bytes out of 10"},
		{"block-default.seq", 89, "Unknown", `compress.UnknownCodec" is not supported`},
		{"block-default.seq", firstBlock + 20, "\x06", "offset 121: cannot read the keys of the block: their lengths do not add up"},
		{"block-default.seq", firstBlock + 21, "\xff", "offset 121: a block claims -1 bytes"},
		{"block-default.seq", 267, "\x00", "offset 121: cannot read the values of the block: zlib: invalid checksum"},
		{"record-default.seq", 279, "\x00", "cannot decompress the value: zlib: invalid checksum"},
	} {
		file := fixture(t, c.name)
		copy(file[c.at:], c.patch)
		_, err := readWhole(file)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestALargeLengthIsCheckedBeforeItIsRead(t *testing.T) {
	h := &Header{Marker: [16]byte([]byte("0123456789abcdef"))}
	large := []record{{"k", strings.Repeat("v", trustedSize+1)}}
	file := write(t, h, large, large, large)
	got, err := readWhole(file)
	require.NoError(t, err)
	require.Len(t, got, 3)

	first := len(h.encode())
	file[first+1] *= 2
	_, err = readWhole(file)
	assert.EqualError(t, err, fmt.Sprintf("offset %d: corrupt record: its length runs over the sync mark at offset %d",
		first, bytes.Index(file, []byte(h.sync()))))
}

func TestAFileThatShrinksIsAnError(t *testing.T) {
	file := fixture(t, "long-none.seq")
	r, err := NewReader(bytes.NewReader(file[:2000]), int64(len(file)), 100)
	require.NoError(t, err)
	_, err = appendRecords(nil, r)
	assert.ErrorContains(t, err, "offset 2000: the file shrank")

	r, err = open(file[:2000], 100)
	require.NoError(t, err)
	assert.ErrorIs(t, r.Restrict(0, int64(len(file))), errShrank)
}

func TestLongMetadata(t *testing.T) {
	h := &Header{Metadata: map[string]string{"schema": strings.Repeat("x", 100_000)}}
	r, err := open(write(t, h), 100)
	require.NoError(t, err)
	assert.Equal(t, *h, r.Header)

	h.Metadata["schema"] = strings.Repeat("x", maxHeaderSize)
	assert.ErrorContains(t, h.Check(), "over the limit of 16 MiB")
}

// FuzzReader checks that no file causes a panic, and that chunks do not change what is read.
func FuzzReader(f *testing.F) {
	paths, err := filepath.Glob(fixtures + "*.seq")
	require.NoError(f, err)
	for _, path := range paths {
		if file := fixture(f, filepath.Base(path)); len(file) < 1000 {
			f.Add(file)
		}
	}
	for _, blocks := range []bool{false, true} {
		f.Add(write(f, &Header{Codec: compression.Zstd, Blocks: blocks}, []record{{"a", "b"}}, []record{{"c", strings.Repeat("d", 99)}}))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		want, wantErr := readWhole(file)
		got, err := read(file, 1, len(file)+1)
		require.Equal(t, wantErr == nil, err == nil)
		require.Equal(t, want, got)
		_, _ = read(file, 64, len(file)/3+1)
	})
}
