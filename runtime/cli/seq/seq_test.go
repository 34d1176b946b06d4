package seq_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/cli/seq"
	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

// yielding returns a command whose result is the given records.
func yielding[T any](records ...T) *cli.Command[T, T] {
	read := func(string, ...input.Option) reduce.Stream[T] { return input.Seq(slices.Values(records)) }
	return cli.New(read, func(in reduce.Stream[T]) reduce.Stream[T] { return in })
}

func ExamplePairs() {
	temp, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(temp)
	ctx, dir := context.Background(), filepath.Join(temp, "lengths")

	cmd := yielding("some", "words")
	cmd.Output("seq", seq.Pairs(hadoop.Text, hadoop.Long, func(word string) (string, int64) { return word, int64(len(word)) }))
	cmd.Run(ctx, []string{"-in", "-", "-out", "seq:" + dir, "-compress", "gzip"}, io.Discard, io.Discard)

	header, err := hadoop.ReadHeader(ctx, dir)
	fmt.Println(header.ValueClass, header.Codec, err)
	// Output: org.apache.hadoop.io.LongWritable org.apache.hadoop.io.compress.GzipCodec <nil>
}

type (
	cells = [3]string
	pair  = hadoop.Pair[string, string]
)

var cellsRecord = &codec.Record[cells]{Text: &codec.Form[cells]{
	Fields: []codec.Field{{Name: "a"}, {Name: "b"}, {Name: "c"}},
	Format: func(w *codec.RowWriter, v *cells) {
		for _, cell := range v {
			w.String(cell)
		}
	},
}}

func writeRows(t *testing.T, dir string, rows []cells, flags ...string) (status int, stderr string) {
	cmd := yielding(rows...)
	cmd.Output("seq", seq.Rows(cellsRecord))
	var messages strings.Builder
	status = cmd.Run(t.Context(), append(flags, "-quiet", "-in", "-", "-out", "seq:"+dir), io.Discard, &messages)
	return status, messages.String()
}

func TestRowsAreCutAfterTheFirstColumn(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	status, stderr := writeRows(t, dir, []cells{{"a", "b", "c"}, {"tab\t\"here", "", "c\td"}})
	require.Zero(t, status, stderr)
	assert.Equal(t, []pair{{Key: "a", Value: "b\tc"}, {Key: "\"tab\t\"\"here\"", Value: "\t\"c\td\""}},
		reducetest.Collect(t, hadoop.Input(hadoop.Text, hadoop.Text, dir)))
}

func TestFlags(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	for _, step := range []struct {
		flags, message  string
		status, records int
	}{
		{"", "", 0, 1},
		{"", "already exists", 1, 1},
		{"-mode append -compress zstd", "", 0, 2},
		{"-mode upsert", "needs a table", 2, 2},
		{"-batch monday", "needs a table", 2, 2},
		{"-mode replace", "", 0, 1},
	} {
		status, stderr := writeRows(t, dir, []cells{{"a", "b", "c"}}, strings.Fields(step.flags)...)
		assert.Equal(t, step.status, status, stderr)
		assert.Contains(t, stderr, step.message)
		assert.Len(t, reducetest.Collect(t, hadoop.Input(hadoop.Text, hadoop.Text, dir)), step.records)
	}
}
