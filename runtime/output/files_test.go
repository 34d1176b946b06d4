package output_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

func TestNames(t *testing.T) {
	dir, p := t.TempDir(), pair{A: "1", B: "2"}
	require.NoError(t, write(t, output.Text(sample.PairRecord, dir+"/text"), p))
	require.NoError(t, write(t, output.CSV(sample.PairRecord, dir+"/csv"), p))
	require.NoError(t, write(t, output.CSV(sample.PairRecord, dir+"/csv", output.Append())))
	require.NoError(t, write(t, output.JSONLines(sample.PairRecord, dir+"/json"), p))
	require.NoError(t, write(t, output.CSV(sample.PairRecord, dir+"/new/one.csv", output.SingleFile()), p))
	assert.Equal(t, map[string]string{
		"text/_SUCCESS": "", "text/part-r-00000": "1\t2\n",
		"csv/_SUCCESS": "", "csv/part-r-00000.csv": "a,b\n1,2\n", "csv/part-r-00001.csv": "a,b\n",
		"json/_SUCCESS": "", "json/part-r-00000.jsonl": `{"a":"1","b":"2"}` + "\n",
		"new/one.csv": "a,b\n1,2\n",
	}, tree(t, dir))
}

func TestLargeResultsKeepTheirOrder(t *testing.T) {
	records := pairs(50_000) // several buffers
	for name, opts := range map[string][]output.Option{
		"gzip": {output.Gzip()}, "zstd": {output.Zstd()}, "one.csv.gz": {output.SingleFile()}, "one.csv.zst": {output.SingleFile(), output.Zstd()},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, name)
		counters, err := reduce.Run(t.Context(), input.Seq(slices.Values(records)), output.CSV(sample.PairRecord, path, opts...), reduce.Workers(4))
		require.NoError(t, err)
		assert.True(t, slices.Equal(records, reducetest.Collect(t, input.CSV(sample.PairRecord, path))), name)
		assert.Len(t, strings.Join(slices.Collect(maps.Values(tree(t, dir))), ""), int(counters.BytesWritten))
	}
}

func TestWrongOptionsAreRefusedBeforeAnyInputIsRead(t *testing.T) {
	dir := t.TempDir()
	text := func(opts ...output.Option) *output.Files[pair] {
		return output.Text(sample.PairRecord, dir+"/out", opts...)
	}
	for want, out := range map[string]reduce.Output[pair]{
		"no output is named":               output.Text(sample.PairRecord, ""),
		"already exists":                   output.Text(sample.PairRecord, dir),
		"has no use for Separator":         output.JSONLines(sample.PairRecord, "-", output.Unquoted()),
		"choose one of Replace and Append": text(output.Replace(), output.Append()),
		"only Unquoted takes any text":     text(output.Separator("::")),
		"cannot be appended to":            text(output.SingleFile(), output.Append()),
		"end it in .gz":                    text(output.SingleFile(), output.Gzip()),
		"SplitBy needs a directory":        text(output.SingleFile()).SplitBy("a", nil),
		`cannot name directories "../a"`:   text().SplitBy("../a", nil),
	} {
		_, err := reduce.Run(t.Context(), input.Seq(func(func(pair) bool) { t.Error("the input was read") }), out)
		assert.ErrorContains(t, err, want)
	}
	assert.Empty(t, tree(t, dir))
}

func splitByA(path string) *output.Files[pair] {
	return output.Text(sample.PairRecord, path, output.Replace()).SplitBy("a", func(p pair) string { return p.A })
}

func TestNoValueLeadsOutOfTheDirectory(t *testing.T) {
	dir := t.TempDir()
	var records []pair
	for _, value := range []string{"", "..", "../../x", `c:\x`, "%2F", "/", "é ", "\x00\xff"} {
		records = append(records, pair{A: value})
	}
	out := output.Text(sample.PairRecord, dir+"/out", output.Unquoted()).SplitBy("a", func(p pair) string { return p.A })
	require.NoError(t, write(t, out.SplitBy("b", func(pair) string { return "1" }), records...))
	want := []string{"out/_SUCCESS"}
	for _, name := range []string{"", ".%2E", "..%2F..%2Fx", "c%3A%5Cx", "%252F", "%2F", "é%20", "%00%FF"} {
		want = append(want, "out/a="+name+"/b=1/part-r-00000")
	}
	assert.ElementsMatch(t, want, slices.Collect(maps.Keys(tree(t, dir))))

	assert.ErrorContains(t, write(t, splitByA(newPath(t)), pair{A: strings.Repeat("x", 254)}), "is too long to name a directory")
}

func TestASplitHoldsOneFileOpenAndKeepsOrderWithinEach(t *testing.T) {
	var records []pair
	for i := range 10_000 { // more than a part holds back
		records = append(records, pair{A: fmt.Sprintf("%02d", i%50), B: fmt.Sprintf("%0500d", i)})
	}
	var open atomic.Int32
	ctx := disk.WithFault(t.Context(), func(op, _ string) error {
		if open.Add(map[string]int32{"open": 1, "close": -1}[op]) > 2 { // and the lock
			return syscall.EMFILE
		}
		return nil
	})
	path := newPath(t)
	_, err := reduce.Run(ctx, input.Seq(slices.Values(records)), splitByA(path))
	require.NoError(t, err)
	slices.SortStableFunc(records, func(a, b pair) int { return strings.Compare(a.A, b.A) })
	assert.True(t, slices.Equal(records, reducetest.Collect(t, input.CSV(sample.PairRecord, path))))
}

func TestFilter(t *testing.T) {
	records, path := pairs(50_000), newPath(t)
	keep := func(p pair) bool { return p.A == "a03" }
	var seen []pair
	require.NoError(t, write(t, output.Filter(output.CSV(sample.PairRecord, path, output.Gzip()), keep), records...))
	require.NoError(t, write(t, output.Filter(output.Each(func(p pair) error {
		seen = append(seen, p)
		return nil
	}), keep), records...))
	assert.True(t, slices.Equal(records[15_000:20_000], seen))
	assert.True(t, slices.Equal(seen, reducetest.Collect(t, input.CSV(sample.PairRecord, path))))

	none := output.Filter(output.CSV(sample.PairRecord, path, output.Replace()), func(pair) bool { return false })
	assert.ErrorContains(t, write(t, none, records...), "yielded no records")
}

func TestAFullDiskLeavesTheOldResult(t *testing.T) {
	records := pairs(30_000)
	for name, out := range map[string]func(string) *output.Files[pair]{
		"parts": func(path string) *output.Files[pair] { return output.CSV(sample.PairRecord, path, output.Replace()) },
		"split": splitByA,
		"single": func(path string) *output.Files[pair] {
			return output.CSV(sample.PairRecord, path, output.Replace(), output.SingleFile())
		},
	} {
		dir := t.TempDir()
		require.NoError(t, write(t, out(dir+"/out"), pair{A: "old"}))
		old := tree(t, dir)
		for _, c := range []struct {
			op    string
			after int32
		}{{"write", 0}, {"write", 2}, {"sync", 0}} { // some file systems say so only at the sync
			var done atomic.Int32
			ctx := disk.WithFault(t.Context(), func(op, _ string) error {
				if op == c.op && done.Add(1) > c.after {
					return syscall.ENOSPC
				}
				return nil
			})
			_, err := reduce.Run(ctx, input.Seq(slices.Values(records)), out(dir+"/out"))
			assert.ErrorIs(t, err, syscall.ENOSPC, name)
			assert.ErrorContains(t, err, dir, name)
			assert.Equal(t, old, tree(t, dir), name)
		}
	}
}

func forever(yield func(pair) bool) {
	for yield(pair{A: "again", B: "and again"}) {
		continue
	}
}

func TestAClosedStandardOutputStopsTheJob(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer w.Close()
	require.NoError(t, r.Close())
	_, err = reduce.Run(t.Context(), input.Seq(forever), output.Text(sample.PairRecord, "-", output.Stdout(w)))
	assert.ErrorIs(t, err, syscall.EPIPE)
}

func TestCancellingEndsTheWaitForStandardOutput(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = r.Read(make([]byte, 1)) // and no more
		cancel()
	}()
	_, err := reduce.Run(ctx, input.Seq(forever), output.Text(sample.PairRecord, "-", output.Stdout(w)))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestEachStopsAtItsError(t *testing.T) {
	errEnough, calls := errors.New("enough"), 0
	_, err := reduce.Run(t.Context(), input.Seq(forever), output.Each(func(pair) error {
		calls++
		return errEnough
	}))
	assert.ErrorIs(t, err, errEnough)
	assert.Equal(t, 1, calls)
}
