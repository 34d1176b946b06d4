package reduce

import (
	"encoding/binary"
	"fmt"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Partitioned is implemented by an [Output] that chooses the part of each
// record. Partition is called in every process of a job, and returns nil to
// leave the choice to the job.
type Partitioned[T any] interface {
	Partition() *Partition[T]
}

// A Partition deals records to a fixed number of parts. Within a part they
// keep the job's order, and a part that gets none is still opened.
type Partition[T any] struct {
	Parts int
	// Of returns the part of v, from 0 to Parts-1.
	Of func(v T) int
	// Record carries each record to its part.
	Record *codec.Record[T]
}

// deal sorts a stream by part, and cuts it into one range for each.
func (p *Partition[T]) deal(in Stream[T]) Stream[T] {
	if p.Parts < 1 {
		return invalid[T]("the output asks for %d parts, and must have at least one", p.Parts)
	}
	appendPart := func(dst []byte, part int) []byte { return binary.BigEndian.AppendUint32(dst, uint32(part)) }
	key := &codec.Key[int, T]{
		Group: func(v *T) int { return p.Of(*v) },
		AppendKey: func(dst []byte, v *T) ([]byte, int) {
			part := p.Of(*v)
			if part < 0 || part >= p.Parts {
				panic(fmt.Sprintf("reduce: the output chose part %d of %d", part, p.Parts))
			}
			dst = appendPart(dst, part)
			return dst, len(dst)
		},
		AppendValue: p.Record.Append,
		Decode:      func(_, value string, v *T) error { return p.Record.Decode(value, v) },
	}
	cuts := make([]string, p.Parts-1)
	for i := range cuts {
		cuts[i] = string(appendPart(nil, i+1))
	}
	return sorted("Partition", in, key, shuffle.Options{}, func(*shuffle.Shuffle) []shuffle.Range { return shuffle.Between(cuts) })
}
