package hadoop_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/classes"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

const fixtures = "testdata/seq/"

func read[K, V any](t *testing.T, key *hadoop.Writable[K], value *hadoop.Writable[V], pattern string, opts ...reduce.Option) (pairs []hadoop.Pair[K, V], err error) {
	_, err = reduce.Run(t.Context(), hadoop.Input(key, value, pattern), output.Each(func(p hadoop.Pair[K, V]) error {
		pairs = append(pairs, p)
		return nil
	}), opts...)
	return pairs, err
}

func mustRead[K, V any](t *testing.T, key *hadoop.Writable[K], value *hadoop.Writable[V], pattern string) []hadoop.Pair[K, V] {
	pairs, err := read(t, key, value, pattern)
	require.NoError(t, err)
	return pairs
}

func pairsOf[K, V any](n int, rule func(i int) (K, V)) (pairs []hadoop.Pair[K, V]) {
	for i := range n {
		key, value := rule(i)
		pairs = append(pairs, hadoop.Pair[K, V]{Key: key, Value: value})
	}
	return pairs
}

// unread holds the listings, without their extension, that no check has used yet.
type unread map[string]bool

func TestEveryFixtureReadsAsHadoopListsIt(t *testing.T) {
	listings, err := filepath.Glob(fixtures + "*.jsonl")
	require.NoError(t, err)
	left := unread{}
	for _, path := range listings {
		left[strings.TrimSuffix(filepath.Base(path), ".jsonl")] = true
	}

	for _, codec := range []string{"default", "gzip", "bzip2", "snappy", "lz4"} {
		checkListed(t, left, hadoop.Text, hadoop.Text, "record-"+codec, "block-"+codec)
	}
	checkListed(t, left, hadoop.Text, hadoop.Text, "none", "metadata", "empty", "empty-block")
	checkListed(t, left, hadoop.Text, hadoop.Long, "types-text-long")
	checkListed(t, left, hadoop.Int, hadoop.Double, "types-int-double")
	checkListed(t, left, hadoop.VInt, hadoop.Float, "types-vint-float")
	checkListed(t, left, hadoop.VLong, hadoop.Boolean, "types-vlong-boolean")
	checkListed(t, left, hadoop.Byte, hadoop.Short, "types-byte-short")
	checkListed(t, left, hadoop.Bytes, hadoop.Bytes, "types-bytes-bytes")
	checkListed(t, left, hadoop.Null, hadoop.Bytes, "types-null-bytes")
	checkListed(t, left, hadoop.Text, hadoop.Null, "types-text-null", "types-text-null-record-snappy", "types-text-null-block-snappy")
	checkListed(t, left, hadoop.Int, hadoop.Long, "mapfile-index")
	checkListed(t, left, classes.TextLongWritable, hadoop.Int, "types-composite-int")

	row := func(i int) (int32, string) { return int32(i), fmt.Sprint("row ", i%10) }
	wide := func(i int) (int32, string) { return int32(i), strings.Repeat(string(rune('a'+i)), 60000) }
	for name, want := range map[string][]hadoop.Pair[int32, string]{
		"long-none":            pairsOf(600, row),
		"long-record-default":  pairsOf(400, row),
		"long-block-default":   pairsOf(2000, row),
		"mapfile-data":         pairsOf(300, row),
		"chunks-block-snappy":  pairsOf(10, wide),
		"chunks-block-lz4":     pairsOf(10, wide),
		"chunks-record-snappy": {{Key: 0, Value: strings.Repeat("a", 230000)}},
	} {
		checkFixture(t, left, hadoop.Int, hadoop.Text, name, want)
	}
	assert.Empty(t, left)
}

// checkListed checks fixtures whose listings give every record.
func checkListed[K, V any](t *testing.T, left unread, key *hadoop.Writable[K], value *hadoop.Writable[V], names ...string) {
	for _, name := range names {
		lines := readLines(t, fixtures+name+".jsonl")[1:]
		checkFixture(t, left, key, value, name, pairsOf(len(lines), func(i int) (K, V) {
			line := unmarshal[struct{ Key, Value json.RawMessage }](t, lines[i])
			return fromJSON[K](t, line.Key), fromJSON[V](t, line.Value)
		}))
	}
}

func checkFixture[K, V any](t *testing.T, left unread, key *hadoop.Writable[K], value *hadoop.Writable[V], name string, want []hadoop.Pair[K, V]) {
	delete(left, name)
	path := fixtures + name + ".seq"
	if file, ok := strings.CutPrefix(name, "mapfile-"); ok {
		path = fixtures + "mapfile/" + file
	}
	assert.Equal(t, want, mustRead(t, key, value, path), name)

	listed := unmarshal[struct {
		hadoop.Header
		Compression string
	}](t, readLines(t, fixtures+name+".jsonl")[0])
	listed.Blocks = listed.Compression == "BLOCK"
	header, err := hadoop.ReadHeader(t.Context(), path)
	require.NoError(t, err)
	assert.Equal(t, listed.Header, header, name)
}

func TestAMapFileReadsAsItsData(t *testing.T) {
	assert.Len(t, mustRead(t, hadoop.Int, hadoop.Text, fixtures+"mapfile"), 300)
}

func TestOtherClassesAreRefusedBeforeAnyRecord(t *testing.T) {
	pairs, err := read(t, hadoop.Text, hadoop.Text, fixtures+"{none,types-text-long}.seq")
	assert.Empty(t, pairs)
	assert.ErrorContains(t, err, `types-text-long.seq: its keys and values are "org.apache.hadoop.io.Text" and "org.apache.hadoop.io.LongWritable",`+
		` but the job's are "org.apache.hadoop.io.Text" and "org.apache.hadoop.io.Text"`)
}

func TestBadFilesAreNamedWithTheirOffset(t *testing.T) {
	none, block := readFile(t, fixtures+"none.seq"), readFile(t, fixtures+"block-default.seq")
	for want, data := range map[string]string{
		"offset 0: the file ends inside this header":                                         "",
		"offset 0: not a SequenceFile":                                                       "key\tvalue\n",
		"offset 78: the file ends inside this record":                                        string(none[:90]),
		"offset 121: the file ends inside this block":                                        string(block[:200]),
		"offset 121: cannot read the values of the block":                                    string(block[:267]) + "\x00",
		"offset 78: cannot read the key as org.apache.hadoop.io.Text: 1 bytes are left over": strings.Replace(string(none), "\x05alpha", "\x04alpha", 1),
		"offset 78: cannot read the value as org.apache.hadoop.io.Text: the bytes end":       strings.Replace(string(none), "\x03one", "\x04one", 1),
	} {
		path := writeTemp(t, data)
		_, err := read(t, hadoop.Text, hadoop.Text, path)
		assert.ErrorContains(t, err, path+": "+want)
	}
}

func TestOnlyAWellFramedRecordCanBeSkipped(t *testing.T) {
	none := string(readFile(t, fixtures+"none.seq"))
	rejects := filepath.Join(t.TempDir(), "rejects")
	pairs, err := read(t, hadoop.Text, hadoop.Text, writeTemp(t, strings.Replace(none, "\x03one", "\x04one", 1)), reduce.SkipBad(9, rejects))
	require.NoError(t, err)
	assert.Len(t, pairs, 4)
	assert.Contains(t, string(readFile(t, rejects)), `"text":"05616c706861\t046f6e65"`)

	_, err = read(t, hadoop.Text, hadoop.Text, writeTemp(t, none[:200]), reduce.SkipBad(9, rejects))
	assert.ErrorContains(t, err, "truncated")
}

func TestStandardInputIsRefused(t *testing.T) {
	_, err := read(t, hadoop.Text, hadoop.Text, "-")
	assert.ErrorContains(t, err, "cannot be read from a pipe")
}

func writeTemp(t *testing.T, data string) string {
	path := filepath.Join(t.TempDir(), "part-r-00000")
	require.NoError(t, os.WriteFile(path, []byte(data), 0o600))
	return path
}
