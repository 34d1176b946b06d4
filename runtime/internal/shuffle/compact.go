package shuffle

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Compact merges runs into fewer until a block of each fits in the memory of
// one merge. It must be called once all sorters are closed, before any Merge.
func (s *Shuffle) Compact(ctx context.Context, workers int) error {
	for {
		batches := s.batches(workers)
		if len(batches) == len(s.runs) {
			return nil
		}
		merged := make([][]*run, len(batches))
		group, ctx := errgroup.WithContext(ctx)
		group.SetLimit(workers)
		for i, batch := range batches {
			group.Go(func() (err error) {
				merged[i], err = s.mergeRuns(ctx, batch)
				return err
			})
		}
		err := group.Wait()
		s.runs, s.indexBytes = nil, 0
		for _, r := range slices.Concat(merged...) {
			s.add(r)
		}
		if err != nil {
			return err
		}
	}
}

// batches cuts the runs into stretches that are each to become one run. They
// are neighbours, so ties keep their order, and no more are merged than must be.
func (s *Shuffle) batches(workers int) (batches [][]*run) {
	limit := s.space.mergeLimit
	cost := func(r *run) int { return max(r.largestBlock, limit/maxCursors+1) }
	excess := -limit
	for _, r := range s.runs {
		excess += cost(r)
	}
	batchLimit := min(limit, excess/workers+2*s.space.blockSize)

	for rest := s.runs; len(rest) > 0; {
		n, total, largest := 1, cost(rest[0]), cost(rest[0])
		for excess > 0 && n < len(rest) && (n < 2 || total+cost(rest[n]) <= batchLimit) {
			total, largest = total+cost(rest[n]), max(largest, cost(rest[n]))
			n++
		}
		excess -= total - largest
		batches, rest = append(batches, rest[:n]), rest[n:]
	}
	return batches
}

// mergeRuns returns the runs that hold the records of batch: one, or on failure the same.
func (s *Shuffle) mergeRuns(ctx context.Context, batch []*run) ([]*run, error) {
	if len(batch) == 1 {
		return batch, nil
	}
	var size int64
	for _, r := range batch {
		size += r.size
	}
	w := s.newRunWriter()
	merged, err := w.write(size, func() error {
		m := newMerger(ctx, batch, Range{}, func(int64) {})
		for m.Next() {
			if err := w.add(m.current.frame.whole(m.current.buf)); err != nil {
				return err
			}
		}
		return m.Err()
	})
	if err != nil {
		return batch, err
	}
	for _, r := range batch {
		r.extent.free()
	}
	return []*run{merged}, nil
}
