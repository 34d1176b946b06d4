package reduce

import "github.com/reducegen/reducegen/runtime/codec"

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
