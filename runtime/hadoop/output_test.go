package hadoop_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

type count = hadoop.Pair[string, int64]

func write[K, V any](t *testing.T, key *hadoop.Writable[K], value *hadoop.Writable[V], dir string, pairs []hadoop.Pair[K, V], opts ...hadoop.Option) error {
	_, err := reduce.Run(t.Context(), input.Seq(slices.Values(pairs)), hadoop.Output(key, value, dir, opts...))
	return err
}

func newDir(t *testing.T) string { return filepath.Join(t.TempDir(), "out") }

func partsOf(t *testing.T, dir string) []string {
	parts, err := filepath.Glob(filepath.Join(dir, "part-r-?????"))
	require.NoError(t, err)
	return parts
}

// modes returns the header of each way to store the given codecs, and of no compression.
func modes(codecs ...hadoop.Codec) map[string]hadoop.Header {
	modes := map[string]hadoop.Header{"none": {}}
	for _, codec := range codecs {
		name := strings.TrimPrefix(filepath.Ext(string(codec)), ".")
		modes["record-"+name] = hadoop.Header{Codec: codec}
		modes["block-"+name] = hadoop.Header{Codec: codec, Blocks: true}
	}
	return modes
}

func compressAs(mode hadoop.Header) hadoop.Option {
	if mode.Blocks {
		return hadoop.CompressBlocks(mode.Codec)
	}
	return hadoop.CompressRecords(mode.Codec)
}

// blobs fills several buffers, and has empty values and ones too large for one chunk of any codec.
func blobs() []hadoop.Pair[string, []byte] {
	random := rand.NewChaCha8([32]byte{})
	return pairsOf(600, func(i int) (string, []byte) {
		value := make([]byte, i%7*300)
		if i%250 == 200 {
			value = make([]byte, 600_000)
		}
		_, _ = random.Read(value[:len(value)/2])
		return fmt.Sprint("clé ", i*7919%1000), value
	})
}

func TestOutputKeepsTheContract(t *testing.T) {
	samples := pairsOf(40, func(i int) (string, int64) { return fmt.Sprint("word", i), int64(i) })
	for name, opts := range map[string][]hadoop.Option{
		"plain":       nil,
		"blocks":      {hadoop.CompressBlocks(hadoop.Snappy)},
		"partitioned": {hadoop.CompressRecords(hadoop.Zlib), hadoop.HashPartition(3)},
		"replace":     {hadoop.Replace()},
		"append":      {hadoop.Append()},
	} {
		t.Run(name, func(t *testing.T) {
			reducetest.CheckOutput(t, samples, func() reducetest.Destination[count] {
				dir := newDir(t)
				return reducetest.Destination[count]{
					Output: func() reduce.Output[count] { return hadoop.Output(hadoop.Text, hadoop.Long, dir, opts...) },
					Read: func() []count {
						if len(partsOf(t, dir)) == 0 {
							return nil
						}
						return mustRead(t, hadoop.Text, hadoop.Long, dir)
					},
					Overwrites: name == "replace" || name == "append",
				}
			})
		})
	}
}

func TestEveryModeReadsBack(t *testing.T) {
	want := blobs()
	for name, mode := range modes(hadoop.Zlib, hadoop.Gzip, hadoop.Snappy, hadoop.LZ4, hadoop.Zstd) {
		t.Run(name, func(t *testing.T) {
			dir := newDir(t)
			mode.KeyClass, mode.ValueClass, mode.Metadata = hadoop.Text.Class, hadoop.Bytes.Class, map[string]string{"é": "", "by": "us"}
			require.NoError(t, write(t, hadoop.Text, hadoop.Bytes, dir, want, compressAs(mode), hadoop.Metadata(mode.Metadata)))
			assert.True(t, assert.ObjectsAreEqual(want, mustRead(t, hadoop.Text, hadoop.Bytes, dir)))
			assert.FileExists(t, filepath.Join(dir, "_SUCCESS"))
			header, err := hadoop.ReadHeader(t.Context(), dir)
			require.NoError(t, err)
			assert.Equal(t, mode, header)
		})
	}
}

func TestHashPartitionPutsKeysWhereHadoopDoes(t *testing.T) {
	var pairs []count
	var want [7][]count
	for i, line := range readLines(t, "testdata/writables.jsonl") {
		if s := unmarshal[sample](t, line); s.Class == hadoop.Text.Class {
			pairs = append(pairs, count{fromJSON[string](t, s.Value), int64(i)})
			want[s.Partition7] = append(want[s.Partition7], pairs[len(pairs)-1])
		}
	}
	dir := newDir(t)
	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, pairs, hadoop.HashPartition(7)))
	require.Len(t, partsOf(t, dir), 7)
	for i, part := range partsOf(t, dir) {
		assert.Equal(t, want[i], mustRead(t, hadoop.Text, hadoop.Long, part), part)
	}
}

func TestAPartWithNoKeysIsStillWritten(t *testing.T) {
	dir := newDir(t)
	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, []count{{"", 1}}, hadoop.HashPartition(3)))
	assert.Len(t, partsOf(t, dir), 3)
	assert.Empty(t, mustRead(t, hadoop.Text, hadoop.Long, filepath.Join(dir, "part-r-0000[02]")))
}

func TestAnExistingResult(t *testing.T) {
	dir := newDir(t)
	a, b := []count{{"a", 1}}, []count{{"b", 2}}
	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, a, hadoop.Append()))

	require.ErrorContains(t, write(t, hadoop.Text, hadoop.Long, dir, b), "already exists")
	require.ErrorContains(t, write(t, hadoop.Text, hadoop.Long, dir, nil, hadoop.Replace()), "no records")
	require.ErrorContains(t, write(t, hadoop.Text, hadoop.VLong, dir, b, hadoop.Append()), "but the job's are")
	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, b, hadoop.Append()))
	assert.Equal(t, slices.Concat(a, b), mustRead(t, hadoop.Text, hadoop.Long, dir))

	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, b, hadoop.Replace()))
	assert.Equal(t, b, mustRead(t, hadoop.Text, hadoop.Long, dir))
	require.NoError(t, write(t, hadoop.Text, hadoop.Long, dir, nil, hadoop.Replace(), hadoop.AllowEmpty()))
	assert.Empty(t, mustRead(t, hadoop.Text, hadoop.Long, dir))
}

func TestARefusedOutputLeavesNothing(t *testing.T) {
	utf := &hadoop.Writable[string]{Class: "UTF", Write: (*dataio.Writer).UTF}
	for want, opts := range map[string][]hadoop.Option{
		`cannot write with the codec "org.apache.hadoop.io.compress.BZip2Codec"`: {hadoop.CompressBlocks(hadoop.Bzip2)},
		`the codec "lzo" is not supported`:                                       {hadoop.CompressRecords("lzo")},
		"takes 1 to 100000 parts, not 100001":                                    {hadoop.HashPartition(100_001)},
		"needs the Hash of UTF":                                                  {hadoop.HashPartition(2)},
		"appended parts would not have the numbers":                              {hadoop.HashPartition(2), hadoop.Append()},
		`cannot write the key as UTF: "\xff" is not UTF-8`:                       nil,
	} {
		dir := newDir(t)
		require.ErrorContains(t, write(t, utf, hadoop.Long, dir, []count{{"a", 1}, {"\xff", 2}}, opts...), want)
		left, err := os.ReadDir(filepath.Dir(dir))
		require.NoError(t, err)
		assert.Empty(t, left)
	}
}
