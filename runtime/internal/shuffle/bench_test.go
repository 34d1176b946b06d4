package shuffle

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

const benchRecords = 2_000_000

var benchShapes = []struct {
	name  string
	key   func(r *rand.Rand) string
	value int
}{
	{"random", func(r *rand.Rand) string { return fmt.Sprintf("%012x", r.Int64N(1<<48)) }, 88},
	{"repeated", func(r *rand.Rand) string { return fmt.Sprintf("/docs/%06d", r.IntN(250_000)) }, 1},
	{"few prefixes", func(r *rand.Rand) string {
		return fmt.Sprintf("%c-region%s", 'a'+r.IntN(6), binary.BigEndian.AppendUint32(nil, r.Uint32N(7_000_000)))
	}, 24},
	{"two fields", func(r *rand.Rand) string {
		return fmt.Sprintf("user-%016x%s", uint64(r.IntN(100_000))*0x9E3779B97F4A7C15, binary.BigEndian.AppendUint64(nil, r.Uint64N(1<<40)))
	}, 24},
}

func BenchmarkShuffle(b *testing.B) {
	for _, shape := range benchShapes {
		r, value := rand.New(rand.NewPCG(1, 2)), make([]byte, shape.value)
		var keys []byte
		for range benchRecords {
			keys = append(keys, shape.key(r)...)
		}
		size := len(keys) / benchRecords
		fill := func() *Shuffle {
			s := New(NewSpace(disk.Disk{}, "", 1<<30, 1), Options{})
			sorter := s.NewSorter()
			for i := range benchRecords {
				buf := binary.BigEndian.AppendUint16(append(sorter.Next(), keys[i*size:][:size]...), uint16(i/4096))
				if err := sorter.Add(append(buf, value...), len(buf)-2, len(buf)); err != nil {
					b.Fatal(err)
				}
			}
			require.NoError(b, sorter.Close())
			return s
		}
		perRecord := func(b *testing.B) {
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*benchRecords), "ns/record")
		}
		b.Run(shape.name+"/sort", func(b *testing.B) {
			for b.Loop() {
				fill().Close()
			}
			perRecord(b)
		})
		b.Run(shape.name+"/merge", func(b *testing.B) {
			s := fill()
			defer s.Close()
			for b.Loop() {
				for m := s.Merge(b.Context(), Range{}, func(int64) {}); m.Next(); {
					m.Record()
				}
			}
			perRecord(b)
		})
	}
}
