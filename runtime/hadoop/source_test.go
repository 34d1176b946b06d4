package hadoop

import (
	"errors"
	"io"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

// The fixtures hold 2000, 600 and 400 records, each numbered from 0.
const longFixtures = "testdata/seq/long-*.seq"

// A cluster asks for splits of a size, and opens each alone.
func TestSplitsYieldEachRecordOnce(t *testing.T) {
	s := source[int32, string]{classes[int32, string]{Int, Text}, longFixtures}
	splits, err := s.Splits(t.Context(), 1500)
	require.NoError(t, err)
	var got []Pair[int32, string]
	busy := 0
	for _, split := range splits {
		r, err := s.Open(t.Context(), split)
		require.NoError(t, err)
		for piece, err := r.Next(); !errors.Is(err, io.EOF); piece, err = r.Next() {
			require.NoError(t, err)
			_, err = piece.Each(func(p *Pair[int32, string]) error {
				got = append(got, *p)
				return nil
			}, nil)
			require.NoError(t, err)
			busy++
		}
		require.NoError(t, r.Close())
	}
	assert.Len(t, got, 3000)
	assert.Equal(t, reducetest.Collect(t, Input(Int, Text, longFixtures)), got)
	assert.Greater(t, busy, 10, "the records are spread over the splits")
}

func TestAnyFailedFileOperationLeavesAllOrNothing(t *testing.T) {
	errInjected := errors.New("injected")
	for n := int64(1); ; n++ {
		var calls atomic.Int64
		ctx := disk.WithFault(t.Context(), func(string, string) error {
			if calls.Add(1) == n {
				return errInjected
			}
			return nil
		})
		dir := filepath.Join(t.TempDir(), "out")
		_, err := reduce.Run(ctx, Input(Int, Text, longFixtures), Output(Int, Text, dir, CompressBlocks(LZ4), HashPartition(2)))
		if err != nil {
			require.ErrorIs(t, err, errInjected)
			require.NoDirExists(t, dir)
		} else {
			require.Len(t, reducetest.Collect(t, Input(Int, Text, dir)), 3000, "after failing operation %d", n)
		}
		if calls.Load() < n {
			require.Greater(t, n, int64(50))
			return
		}
	}
}
