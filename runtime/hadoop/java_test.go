package hadoop_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/hadoopjvm"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/classes"
)

// A relay sends files through real Hadoop, by testdata/Oracle.java. They go together, as a JVM is slow to start.
type relay struct {
	files  []string
	checks map[string]func(*testing.T)
}

func TestHadoopReadsWhatWeWrite(t *testing.T) {
	if testing.Short() {
		return
	}
	r := &relay{checks: map[string]func(*testing.T){}}
	keys := pairsOf(50, func(i int) (int64, struct{}) { return int64(i-25) << i, struct{}{} })
	// Hadoop reads zstd only with its native library.
	for name, mode := range modes(hadoop.Zlib, hadoop.Gzip, hadoop.Snappy, hadoop.LZ4) {
		send(t, r, name, hadoop.Text, hadoop.Bytes, blobs(), compressAs(mode), hadoop.Metadata(map[string]string{"é": "1", "a": ""}))
		send(t, r, name+"-null", hadoop.VLong, hadoop.Null, keys, compressAs(mode))
		send(t, r, name+"-empty", hadoop.Text, hadoop.Text, nil, compressAs(mode))
	}
	floats := []float64{0, math.Copysign(0, -1), 1.5, math.NaN(), math.Inf(1), -0.1, math.MaxFloat32}
	send(t, r, "floats", hadoop.Double, hadoop.Float, pairsOf(len(floats), func(i int) (float64, float32) { return floats[i], float32(floats[i]) }))
	send(t, r, "generated", classes.OrderWritable, hadoop.Short, orders())

	hadoopjvm.Run(t, append([]string{"testdata/Oracle.java"}, r.files...)...)
	for name, check := range r.checks {
		t.Run(name, check)
	}
}

// orders changes one field at a time, so that each takes its turn to decide the order.
func orders() []hadoop.Pair[classes.Order, int16] {
	var o classes.Order
	changes := []func(){
		func() { o.Note = "\uffff" },
		func() { o.Note = "😀" },
		func() { o.Note = "a\x00é" },
		func() { o.Note = "a\x01\xed\xa0\xbd" },
		func() { o.Paid = true },
		func() { o.Flags = 200 },
		func() { o.Shop = -300 },
		func() { o.Lines = math.MinInt32 },
		func() { o.Units = -113 },
		func() { o.Cents = 1<<40 + 5 },
		func() { o.Weight = float32(math.NaN()) },
		func() { o.Discount = -0.1 },
		func() { o.Customer.Text = "日本語" },
		func() { o.Customer.Number = -7 },
		func() { o.At = time.UnixMilli(1772323200001) },
		func() { o.Token = []byte{0, 255} },
		func() { o.Coupon = new("") },
		func() { o.Coupon = new("SAVE") },
		func() { o.Tags = []string{"b", "c"} },
		func() { o.Tags = []string{"b"} },
		func() { o.Local = "not stored" },
	}
	return pairsOf(len(changes), func(i int) (classes.Order, int16) {
		changes[i]()
		return o, int16(i)
	})
}

// send writes pairs for Hadoop to read, and later checks Hadoop's copy of them and what it says of each key.
func send[K, V any](t *testing.T, r *relay, name string, key *hadoop.Writable[K], value *hadoop.Writable[V], pairs []hadoop.Pair[K, V], opts ...hadoop.Option) {
	dir := newDir(t)
	require.NoError(t, write(t, key, value, dir, pairs, append(opts, hadoop.HashPartition(1))...))
	file := filepath.Join(dir, "part-r-00000")
	r.files = append(r.files, file)
	r.checks[name] = func(t *testing.T) {
		copied := mustRead(t, key, value, file+".copy")
		require.Len(t, copied, len(pairs))
		var facts strings.Builder
		for i, p := range pairs {
			stored := encode(t, key, p.Key)
			require.Equal(t, stored+encode(t, value, p.Value), encode(t, key, copied[i].Key)+encode(t, value, copied[i].Value))
			fmt.Fprintln(&facts, key.Hash(p.Key), compare(t, key, stored, encode(t, key, pairs[max(i-1, 0)].Key)))
		}
		assert.Equal(t, facts.String(), string(readFile(t, file+".facts")))

		ours, err := hadoop.ReadHeader(t.Context(), file)
		require.NoError(t, err)
		theirs, err := hadoop.ReadHeader(t.Context(), file+".copy")
		require.NoError(t, err)
		assert.Equal(t, ours, theirs)
	}
}
