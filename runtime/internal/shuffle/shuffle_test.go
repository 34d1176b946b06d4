package shuffle

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

type pair struct{ group, key, value string }

func pairOf(r Record) pair { return pair{r.Group(), r.Key(), r.Value()} }

func ignore(int64) {}

// randomPairs draws keys that repeat, share prefixes of every length and are sometimes very long.
func randomPairs(r *rand.Rand, n int) []pair {
	prefixes := []string{"", "p", "shared-", strings.Repeat("x", 300), strings.Repeat("y", 21_000)}[:1+r.IntN(5)]
	letters, length := 1+r.IntN(255), r.IntN(12)
	word := func() string {
		b := make([]byte, r.IntN(length+1))
		for i := range b {
			b[i] = byte(255 - r.IntN(letters))
		}
		return string(b) + "\x00"
	}
	pairs := make([]pair, n)
	for i := range pairs {
		group := prefixes[min(r.IntN(len(prefixes)), r.IntN(len(prefixes)), r.IntN(len(prefixes)))] + word()
		pairs[i] = pair{group, group + word(), fmt.Sprint(i)}
		if r.IntN(2000) == 0 {
			pairs[i].value += strings.Repeat("v", 70_000)
		}
	}
	return pairs
}

func fill(t *testing.T, memory int64, options Options, pairs []pair) *Shuffle {
	s := New(NewSpace(disk.Disk{}, t.TempDir(), memory, 1), options)
	t.Cleanup(s.Close)
	sorter := s.NewSorter()
	for _, p := range pairs {
		buf := sorter.Next()
		require.NoError(t, sorter.Add(append(append(buf, p.key...), p.value...), len(buf)+len(p.group), len(buf)+len(p.key)))
	}
	require.NoError(t, sorter.Close())
	require.NoError(t, s.Compact(t.Context(), 2))
	return s
}

func sortedPairs(pairs []pair) []pair {
	return slices.SortedStableFunc(slices.Values(pairs), func(a, b pair) int { return strings.Compare(a.key, b.key) })
}

func drain(t *testing.T, s *Shuffle, ranges ...Range) (pairs []pair) {
	for _, keys := range ranges {
		m := s.Merge(t.Context(), keys, ignore)
		for m.Next() {
			pairs = append(pairs, pairOf(m.Record()))
		}
		require.NoError(t, m.Err())
	}
	return pairs
}

func forSeeds(t *testing.T, n uint64, test func(*testing.T, *rand.Rand)) {
	for seed := range n {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(seed, 0))) })
	}
}

func TestRangesAreAStableSort(t *testing.T) {
	forSeeds(t, 60, func(t *testing.T, r *rand.Rand) {
		pairs := randomPairs(r, r.IntN(4000))
		s := fill(t, 1<<(12+r.IntN(14)), Options{}, pairs)
		require.True(t, slices.Equal(sortedPairs(pairs), drain(t, s, EvenBytes(1+r.IntN(9), s)...)))
	})
}

func TestTopKeepsTheFirst(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, r *rand.Rand) {
		pairs, top := randomPairs(r, 5000), 1+r.IntN(300)
		got := drain(t, fill(t, 1<<(14+r.IntN(12)), Options{Top: top}, pairs), Range{})
		require.True(t, slices.Equal(sortedPairs(pairs)[:top], got[:top]))
	})
}

func TestGroupsCanBeReadInPartOrAgain(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, r *rand.Rand) {
		pairs := randomPairs(r, 1500)
		s := fill(t, 1<<(12+r.IntN(10)), Options{}, pairs)
		want := sortedPairs(pairs)
		for _, keys := range EvenBytes(3, s) {
			g := s.Groups(t.Context(), keys, ignore)
			for g.Next() {
				size := slices.IndexFunc(append(want, pair{}), func(p pair) bool { return p.group != g.Group() })
				for range r.IntN(3) {
					n := min(size, len(g.Held())+1+r.IntN(2*size))
					got := slices.Clone(g.Held())
					g.Rest(func(r Record) bool { got = append(got, r); return len(got) < n })
					require.True(t, slices.EqualFunc(want[:n], got, func(p pair, r Record) bool { return p == pairOf(r) }))
				}
				require.EqualValues(t, size, g.Finish())
				want = want[size:]
			}
			require.NoError(t, g.Err())
		}
		require.Empty(t, want)
	})
}

func TestEvenGroupsDependOnTheGroupsAlone(t *testing.T) {
	forSeeds(t, 10, func(t *testing.T, r *rand.Rand) {
		pairs := randomPairs(r, 2000)
		want := fill(t, 1<<24, Options{Sample: 32}, pairs).EvenGroups(5)
		r.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
		s := fill(t, 1<<15, Options{Sample: 32}, pairs)
		require.Equal(t, want, s.EvenGroups(5))
		require.Len(t, drain(t, s, want...), len(pairs))
	})
}

func numbered(n int) []pair {
	pairs := make([]pair, n)
	for i := range pairs {
		key := fmt.Sprintf("%08d", i*7919%n)
		pairs[i] = pair{key, key, "value"}
	}
	return pairs
}

func TestManyRunsMergeInPassesThroughFewFiles(t *testing.T) {
	const n = 50_000
	s := fill(t, 16<<10, Options{}, numbered(n))
	assert.LessOrEqual(t, len(s.runs), s.space.mergeLimit/200)
	assert.Greater(t, s.Spilled(), int64(2*n), "each pass spills every record again")
	assert.LessOrEqual(t, s.indexBytes, 2*s.space.indexLimit)
	assert.Len(t, drain(t, s, Range{}), n)

	names, err := os.ReadDir(s.space.dir)
	require.NoError(t, err)
	assert.Empty(t, names, "a spill has no name that could outlive the process")
}

func TestEvenBytesAreEven(t *testing.T) {
	const n = 200_000
	s := fill(t, 4<<20, Options{}, numbered(n))
	ranges := EvenBytes(4, s)
	require.Len(t, ranges, 4)
	for _, keys := range ranges {
		assert.InEpsilon(t, n/4, len(drain(t, s, keys)), 0.15)
	}
}

func TestEveryDamagedByteIsAnError(t *testing.T) {
	s := fill(t, 8<<10, Options{}, numbered(300))
	r := s.runs[slices.IndexFunc(s.runs, func(r *run) bool { return r.extent.file != nil })]
	for at := int64(blockHeader); at < r.size; at++ {
		flip := func() {
			b, err := r.extent.read(at, 1)
			require.NoError(t, err)
			require.NoError(t, r.extent.writeAt([]byte{b[0] ^ 0x10}, at))
		}
		flip()
		m := s.Merge(t.Context(), Range{}, ignore)
		for m.Next() {
			continue
		}
		require.ErrorIs(t, m.Err(), errDamaged, "byte %d", at)
		flip()
	}
}

func TestMergeStopsWhenCancelled(t *testing.T) {
	s := fill(t, 1<<20, Options{}, numbered(20_000))
	ctx, cancel := context.WithCancelCause(t.Context())
	m, n, cause := s.Merge(ctx, Range{}, ignore), 0, errors.New("interrupted")
	cancel(cause)
	for m.Next() {
		n++
	}
	assert.Equal(t, cause, m.Err())
	assert.Less(t, n, 5000)
}
