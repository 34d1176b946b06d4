package input_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// compressed returns the clean sample under each extension. Each is two streams, as parallel compressors write.
func compressed(t *testing.T) map[string]string {
	var gz, zst bytes.Buffer
	for _, text := range []string{header, rows} {
		z, err := zstd.NewWriter(&zst)
		require.NoError(t, err)
		for _, w := range []io.WriteCloser{gzip.NewWriter(&gz), z} {
			_, err = io.WriteString(w, text)
			require.NoError(t, err)
			require.NoError(t, w.Close())
		}
	}
	bz, err := os.ReadFile("testdata/orders.csv.bz2")
	require.NoError(t, err)
	return map[string]string{".gz": gz.String(), ".GZ": gz.String(), ".zst": zst.String(), ".bz2": string(bz)}
}

func TestCompressedFiles(t *testing.T) {
	for ext, stored := range compressed(t) {
		t.Run(ext, func(t *testing.T) {
			read := func(stored string) ([]sample.Order, error) {
				return collect(t.Context(), input.CSV(sample.OrderRecord, save(t, "in.csv"+ext, stored)), splitAt(1))
			}
			got, err := read(stored)
			require.NoError(t, err)
			assert.Equal(t, orders, got)

			for _, length := range []int{0, 1, 12, len(stored) - 20, len(stored) - 1} {
				_, err = collect(t.Context(), input.Lines(save(t, "in.csv"+ext, stored[:length])))
				assert.ErrorContains(t, err, "in.csv"+ext+": the data is cut short", length)
			}
			damaged := []byte(stored)
			damaged[len(damaged)-25] ^= 0x10
			for _, bad := range []string{string(damaged), clean} {
				_, err = read(bad)
				assert.ErrorContains(t, err, "in.csv"+ext+": ")
			}
		})
	}
}

func TestFilesAreReadInOrderOfNameEachByItsOwnHeader(t *testing.T) {
	dir := t.TempDir()
	var want []sample.Pair
	for i := range 30 {
		want = append(want, sample.Pair{A: fmt.Sprint(i), B: "x"})
		text := fmt.Sprintf([]string{"a,b\n%d,x", "B;A\r\nx;%d\r\n"}[i%2], i)
		require.NoError(t, os.WriteFile(fmt.Sprintf("%s/%02d.csv", dir, i), []byte(text), 0o666))
	}
	got, err := collect(t.Context(), input.CSV(sample.PairRecord, dir), reduce.Workers(4))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestBytesReadAreThoseStored(t *testing.T) {
	files := compressed(t)
	files[".csv"] = clean + strings.Repeat(rows, 10_000)
	for ext, stored := range files {
		counters, err := reduce.Run(t.Context(), input.CSV(sample.OrderRecord, save(t, "in"+ext, stored)), output.Null[sample.Order]())
		require.NoError(t, err)
		assert.EqualValues(t, len(stored), counters.BytesRead, ext)
	}
}

// beforeRead returns a context whose job calls do just before it reads for the nth time.
func beforeRead(t *testing.T, n int32, do func() error) context.Context {
	var reads atomic.Int32
	return disk.WithFault(t.Context(), func(op, _ string) error {
		if op == "read" && reads.Add(1) == n {
			return do()
		}
		return nil
	})
}

func TestAFileThatShrinksFailsTheJob(t *testing.T) {
	text := header + strings.Repeat(rows, 20_000)
	for _, n := range []int32{1, 2, 3} {
		for _, size := range []int{0, len(clean), len(text) - len(rows)} { // each leaves a file that is good in itself
			path, dir := save(t, "in.csv", text), t.TempDir()
			ctx := beforeRead(t, n, func() error { return os.Truncate(path, int64(size)) })
			_, err := reduce.Run(ctx, input.CSV(sample.OrderRecord, path), output.CSV(sample.OrderRecord, filepath.Join(dir, "out")))
			assert.ErrorContains(t, err, "in.csv: the file shrank while it was read")
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Empty(t, left)
		}
	}
}

func TestAFileThatGrowsIsReadToItsEnd(t *testing.T) {
	path := save(t, "in.txt", "one\ntw")
	got, err := collect(beforeRead(t, 1, func() error { return os.WriteFile(path, []byte("one\ntwo\nthree\n"), 0o666) }), input.Lines(path))
	require.NoError(t, err)
	assert.Equal(t, []string{"one", "two", "three"}, got)
}

func TestAFailedReadIsNoEndOfFile(t *testing.T) {
	files := compressed(t)
	files[".txt"] = clean
	for ext, stored := range files {
		for _, n := range []int32{1, 2} {
			_, err := collect(beforeRead(t, n, func() error { return syscall.EIO }), input.Lines(save(t, "in"+ext, stored)))
			assert.ErrorIs(t, err, syscall.EIO, "read %d of %s", n, ext)
		}
	}
}

func TestStandardInputIsReadOnce(t *testing.T) {
	in := input.Lines("-", input.Stdin(strings.NewReader("a\n")))
	_, err := collect(t.Context(), reduce.Concat(in, in))
	assert.ErrorContains(t, err, "standard input can be read only once")
}

func TestCancellingEndsTheWaitForStandardInput(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	ctx = disk.WithFault(ctx, func(string, string) error {
		cancel()
		return nil
	})
	_, err = collect(ctx, input.Lines("-", input.Stdin(r)))
	assert.ErrorIs(t, err, context.Canceled)
}
