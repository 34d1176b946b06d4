package shuffle

import (
	"sync/atomic"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

// A Space is the memory and the disk that the shuffles of a job share.
//
// Resident runs lie outside the Go heap and take a third of the budget. The
// other shares are on the heap, where the collector lets each cost double.
type Space struct {
	disk disk.Disk
	dir  string

	residentLeft atomic.Int64
	indexLimit   int64 // for the marks of one shuffle
	sortLimit    int   // for one Sorter
	mergeLimit   int   // for the open blocks of one Merger
	groupLimit   int   // for what Groups holds of one group
	blockSize    int
}

// NewSpace divides a budget among workers. Runs that exceed it go to dir, or
// to a directory that is not in memory itself if dir is empty.
func NewSpace(d disk.Disk, dir string, memory int64, workers int) *Space {
	share := int(min(memory/int64(workers), 1<<30))
	s := &Space{
		disk:       d,
		dir:        dir,
		indexLimit: memory / 32,
		sortLimit:  min(share/8, maxArena),
		mergeLimit: share / 8,
		groupLimit: min(share/32, 4<<20),
		blockSize:  min(max(share/512, minBlockSize), 16<<10),
	}
	s.residentLeft.Store(memory / 3)
	return s
}

// reserve claims size bytes of the resident share, if that many are left.
func (s *Space) reserve(size int64) bool {
	if s.residentLeft.Add(-size) >= 0 {
		return true
	}
	s.residentLeft.Add(size)
	return false
}
