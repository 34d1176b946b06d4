package hadoop_test

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/classes"
)

// A sample is a line of writables.jsonl, which Hadoop wrote.
type sample struct {
	Class      string
	Value      json.RawMessage
	Hex        string
	HashCode   int32
	Partition7 int // by HashPartitioner, of seven
	Rank       int // how many samples of the class Hadoop's raw comparator puts first
}

func TestWritablesAgreeWithHadoop(t *testing.T) {
	samples := map[string][]sample{}
	for _, line := range readLines(t, "testdata/writables.jsonl") {
		s := unmarshal[sample](t, line)
		samples[s.Class] = append(samples[s.Class], s)
	}
	checkSamples(t, samples, hadoop.Boolean)
	checkSamples(t, samples, hadoop.Byte)
	checkSamples(t, samples, hadoop.Short)
	checkSamples(t, samples, hadoop.Int)
	checkSamples(t, samples, hadoop.Long)
	checkSamples(t, samples, hadoop.VInt)
	checkSamples(t, samples, hadoop.VLong)
	checkSamples(t, samples, hadoop.Float)
	checkSamples(t, samples, hadoop.Double)
	checkSamples(t, samples, hadoop.Text)
	checkSamples(t, samples, hadoop.Bytes)
	checkSamples(t, samples, hadoop.Null)
	checkSamples(t, samples, classes.TextLongWritable)
	assert.Empty(t, samples)
}

// checkSamples checks the samples of one class, and removes them.
func checkSamples[T any](t *testing.T, all map[string][]sample, w *hadoop.Writable[T]) {
	samples := all[w.Class]
	delete(all, w.Class)
	t.Run(w.Class, func(t *testing.T) {
		require.NotEmpty(t, samples)
		for _, s := range samples {
			v, stored := fromJSON[T](t, s.Value), string(unhex(t, s.Hex))
			assert.Equal(t, stored, encode(t, w, v), "bytes of %s", s.Value)
			assert.Equal(t, s.HashCode, w.Hash(v), "hash of %s", s.Value)
			assert.Equal(t, stored, encode(t, w, decode(t, w, stored)), "reading %s", s.Value)
			for _, other := range samples {
				got := compare(t, w, stored, string(unhex(t, other.Hex)))
				assert.Equal(t, cmp.Compare(s.Rank, other.Rank), got, "%s against %s", s.Value, other.Value)
			}
		}
	})
}

func TestWritableLaws(t *testing.T) {
	checkLaws(t, hadoop.Byte, rapid.Int8(), cmp.Compare)
	checkLaws(t, hadoop.Short, rapid.Int16(), cmp.Compare)
	checkLaws(t, hadoop.Int, rapid.Int32(), cmp.Compare)
	checkLaws(t, hadoop.Long, rapid.Int64(), cmp.Compare)
	checkLaws(t, hadoop.VInt, rapid.Int32(), cmp.Compare)
	checkLaws(t, hadoop.VLong, rapid.Int64(), cmp.Compare)
	checkLaws(t, hadoop.Float, rapid.Float32(), compareSigned)
	checkLaws(t, hadoop.Double, rapid.Float64(), compareSigned)
	checkLaws(t, hadoop.Text, rapid.String(), cmp.Compare)
	checkLaws(t, hadoop.Bytes, rapid.SliceOf(rapid.Byte()), bytes.Compare)
}

func compareSigned[F float32 | float64](a, b F) int {
	return cmp.Or(cmp.Compare(a, b), cmp.Compare(math.Copysign(1, float64(a)), math.Copysign(1, float64(b))))
}

func checkLaws[T any](t *testing.T, w *hadoop.Writable[T], values *rapid.Generator[T], order func(a, b T) int) {
	t.Run(w.Class, rapid.MakeCheck(func(t *rapid.T) {
		a, b := values.Draw(t, "a"), values.Draw(t, "b")
		stored := encode(t, w, a)
		assert.Zero(t, order(a, decode(t, w, stored)))
		assert.Equal(t, order(a, b), compare(t, w, stored, encode(t, w, b)))

		cut := dataio.NewReader(stored[:rapid.IntRange(0, len(stored)-1).Draw(t, "cut")])
		w.Read(cut)
		assert.ErrorIs(t, cut.Err(), dataio.ErrShort)
	}))
}

// FuzzGenerated checks that no bytes make a generated Writable panic, and that what it reads it can write.
func FuzzGenerated(f *testing.F) {
	w := classes.OrderWritable
	for _, p := range orders() {
		f.Add(encode(f, w, p.Key))
	}
	f.Fuzz(func(t *testing.T, stored string) {
		w.Compare(dataio.NewReader(stored), dataio.NewReader(stored[len(stored)/2:]))
		in := dataio.NewReader(stored)
		if v := w.Read(in); in.Err() == nil {
			again := encode(t, w, v)
			require.Equal(t, again, encode(t, w, decode(t, w, again)))
		}
	})
}

func encode[T any](t require.TestingT, w *hadoop.Writable[T], v T) string {
	var out dataio.Writer
	w.Write(&out, v)
	require.NoError(t, out.Err())
	return string(out.Data)
}

func decode[T any](t require.TestingT, w *hadoop.Writable[T], stored string) T {
	in := dataio.NewReader(stored)
	v := w.Read(in)
	require.NoError(t, in.Err())
	require.Zero(t, in.Len())
	return v
}

func compare[T any](t require.TestingT, w *hadoop.Writable[T], a, b string) int {
	x, y := dataio.NewReader(a), dataio.NewReader(b)
	order := w.Compare(x, y)
	require.Zero(t, x.Len()+y.Len(), "Compare must move past both values")
	return order
}

// fromJSON parses a value as testdata/HadoopFixtures.java prints it.
func fromJSON[T any](t *testing.T, text json.RawMessage) (v T) {
	var err error
	switch v := any(&v).(type) {
	case *int64:
		*v, err = strconv.ParseInt(unmarshal[string](t, text), 10, 64)
	case *float64:
		*v, err = strconv.ParseFloat(unmarshal[string](t, text), 64)
	case *float32:
		var wide float64
		wide, err = strconv.ParseFloat(unmarshal[string](t, text), 32)
		*v = float32(wide)
	case *[]byte:
		*v = unhex(t, unmarshal[string](t, text))
	case *string:
		if json.Unmarshal(text, v) != nil {
			*v = string(unhex(t, unmarshal[struct{ Hex string }](t, text).Hex))
		}
	case *classes.TextLong:
		fields := unmarshal[[2]json.RawMessage](t, text)
		*v = classes.TextLong{Text: fromJSON[string](t, fields[0]), Number: fromJSON[int64](t, fields[1])}
	default:
		err = json.Unmarshal(text, v)
	}
	require.NoError(t, err)
	return v
}

func unmarshal[T any](t *testing.T, text []byte) (v T) {
	require.NoError(t, json.Unmarshal(text, &v))
	return v
}

func unhex(t *testing.T, text string) []byte {
	data, err := hex.DecodeString(text)
	require.NoError(t, err)
	return data
}

func readLines(t *testing.T, path string) [][]byte {
	return bytes.Split(bytes.TrimSpace(readFile(t, path)), []byte("\n"))
}

func readFile(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}
