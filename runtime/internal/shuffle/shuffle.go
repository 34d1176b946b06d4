// Package shuffle sorts, spills and merges encoded records. It knows bytes and no types.
//
// Each worker fills a Sorter, which sorts what it holds into a run whenever it
// is full. Runs are kept in memory up to a limit and in a file beyond it. When
// all are written, they are cut into key ranges, which workers merge in parallel.
//
// A record is a key followed by a value, and its group is the start of its key.
// Everything here relies on one law: no key is a proper prefix of another, and
// neither is any group. Records with equal keys keep the order in which one
// Sorter took them.
package shuffle

import (
	"sync"
	"sync/atomic"
)

// Options narrow what a shuffle keeps, or add to it.
type Options struct {
	// Top, if positive, allows it to drop all but the first Top records.
	Top int
	// Sample, if positive, is how many groups it keeps for EvenGroups.
	Sample int
}

// A Shuffle is the sorted runs of one stage.
type Shuffle struct {
	space   *Space
	options Options
	files   [maxSpillFiles]spillFile
	writers atomic.Int32
	spilled atomic.Int64

	mu         sync.Mutex
	runs       []*run
	indexBytes int64
	markStride int // how many blocks a new run's mark stands for
	sample     sample
}

// New returns an empty shuffle that keeps its runs in space.
func New(space *Space, options Options) *Shuffle {
	return &Shuffle{space: space, options: options, markStride: 1, sample: sample{size: options.Sample}}
}

// Size returns how many bytes the runs hold.
func (s *Shuffle) Size() (bytes int64) {
	for _, r := range s.runs {
		bytes += r.size
	}
	return bytes
}

// Spilled returns how many records were written to disk.
func (s *Shuffle) Spilled() int64 { return s.spilled.Load() }

// Close frees the runs. Records that were read from them stay valid.
func (s *Shuffle) Close() {
	var closing sync.WaitGroup // freeing a gigabyte takes the system a while
	for i := range s.files {
		if s.files[i].file != nil {
			closing.Go(s.files[i].close)
		}
	}
	for _, r := range s.runs {
		r.extent.free()
	}
	s.runs = nil
	closing.Wait()
}

// add takes a finished run, and thins the index of every run once they outgrow their share of memory.
func (s *Shuffle) add(r *run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = append(s.runs, r)
	if s.indexBytes += r.indexBytes(); s.indexBytes <= s.space.indexLimit {
		return
	}
	s.markStride = min(2*s.markStride, 1<<20)
	s.indexBytes = 0
	for _, r := range s.runs {
		r.thin()
		s.indexBytes += r.indexBytes()
	}
}
