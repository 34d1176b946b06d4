package shuffle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

func exported(t *testing.T, s *Shuffle, task int, ranges []Range, inboxes [][][]byte) {
	var cuts []string
	for _, keys := range ranges[1:] {
		cuts = append(cuts, keys.From)
	}
	require.NoError(t, s.Export(t.Context(), Sender{Task: uint32(task)}, func(p Parcel) error {
		return p.Divide(cuts, func(i int, share Parcel) error {
			inboxes[i] = append(inboxes[i], share.Append(nil))
			return nil
		})
	}))
}

func imported(t *testing.T, memory int64, inbox [][]byte) *Shuffle {
	s := New(NewSpace(disk.Disk{}, t.TempDir(), memory, 1), Options{})
	t.Cleanup(s.Close)
	importer := s.NewImporter()
	for _, data := range inbox {
		p, err := ParseParcel(data)
		require.NoError(t, err)
		require.NoError(t, importer.Add(p))
	}
	require.NoError(t, importer.Close())
	require.NoError(t, s.Compact(t.Context(), 1))
	return s
}

func surveyed(t *testing.T, options Options, landmarks int, shares [][]pair) (shuffles []*Shuffle, surveys []Survey) {
	for task, share := range shares {
		shuffles = append(shuffles, fill(t, 1<<22, options, share))
		surveys = append(surveys, shuffles[task].Survey(Sender{Task: uint32(task)}, landmarks))
	}
	return shuffles, surveys
}

func TestParcelsInAnyOrderAreAStableSort(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, r *rand.Rand) {
		pairs := randomPairs(r, 1+r.IntN(3000))
		senders, surveys := surveyed(t, Options{}, 16, slices.Collect(slices.Chunk(pairs, 300+r.IntN(2000))))
		ranges := EvenSurveyed(1+r.IntN(5), surveys)
		inboxes := make([][][]byte, len(ranges))
		for task, s := range senders {
			exported(t, s, task, ranges, inboxes)
		}
		var got []pair
		for _, inbox := range inboxes {
			if r.IntN(2) == 0 {
				r.Shuffle(len(inbox), func(i, j int) { inbox[i], inbox[j] = inbox[j], inbox[i] })
			}
			share := drain(t, imported(t, 1<<(16+r.IntN(10)), inbox), Range{})
			if len(got) > 0 && len(share) > 0 {
				require.NotEqual(t, got[len(got)-1].group, share[0].group, "a group was cut in two")
			}
			got = append(got, share...)
		}
		require.True(t, slices.Equal(sortedPairs(pairs), got))
	})
}

func TestADamagedParcelIsRefused(t *testing.T) {
	inboxes := make([][][]byte, 1)
	exported(t, fill(t, 1<<20, Options{}, []pair{{"g", "gk", "v"}}), 7, Between(nil), inboxes)
	data := inboxes[0][0]
	for i := range data {
		_, err := ParseParcel(data[:i])
		require.ErrorIs(t, err, errDamagedParcel)
		data[i]++
		_, err = ParseParcel(data)
		require.ErrorIs(t, err, errDamagedParcel)
		data[i]--
	}
}

func uniformShares(senders, each int) [][]pair {
	r := rand.New(rand.NewPCG(1, 0))
	pairs := make([]pair, senders*each)
	for i := range pairs {
		key := fmt.Sprintf("%08d", r.IntN(1e8))
		pairs[i] = pair{key, key, "a value of some length"}
	}
	return slices.Collect(slices.Chunk(pairs, each))
}

func TestFewLandmarksFromManySendersCutEvenly(t *testing.T) {
	shares := uniformShares(100, 500)
	_, surveys := surveyed(t, Options{}, 4, shares)
	ranges := EvenSurveyed(10, surveys)
	require.Len(t, ranges, 10)
	all := fill(t, 1<<24, Options{}, slices.Concat(shares...))
	for _, keys := range ranges {
		assert.InEpsilon(t, 5000, len(drain(t, all, keys)), 0.2)
	}
}

func TestSurveysGiveTheGroupRangesOfOneShuffle(t *testing.T) {
	shares, options := uniformShares(5, 1000), Options{Sample: 100}
	_, surveys := surveyed(t, options, 1, shares)
	empty := fill(t, 1<<20, options, nil)
	for _, survey := range surveys {
		empty.Absorb(survey)
	}
	assert.Equal(t, fill(t, 1<<20, options, slices.Concat(shares...)).EvenGroups(7), empty.EvenGroups(7))
}
