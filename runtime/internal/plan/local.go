package plan

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

const (
	// With several ranges each, workers finish together even if the ranges are uneven.
	rangesPerWorker = 8
	minRangeSize    = 1 << 10
	// A smaller result is written as one part.
	minPartedSize = 32 << 20

	progressInterval = 100 * time.Millisecond
)

// Local runs a job in this process, a stage at a time.
type Local struct{}

// Prepare implements Executor.
func (Local) Prepare(context.Context, *Job) (bool, error) { return false, nil }

// Execute implements Executor.
func (Local) Execute(ctx context.Context, job *Job, token []byte, parallel bool) (receipts [][]byte, err error) {
	splits, err := job.Splits(ctx, 0)
	if err != nil {
		return nil, err
	}
	last := len(job.Stages) - 1
	for id, stage := range job.Stages {
		size := job.inputSize(stage, splits)
		parted := id == last && (job.Partitioned || parallel && size >= minPartedSize && !slices.ContainsFunc(stage.Inputs, isSource))
		tasks := job.cut(stage, splits, id == last && !parted)

		stop := job.watch(id, size)
		switch {
		case id < last:
			if err = stage.Fill(ctx, job, tasks); err == nil {
				err = job.Shuffle(stage).Compact(ctx, job.Workers)
			}
		case parted:
			receipts, err = job.writeParts(ctx, token, tasks)
		default:
			receipts = make([][]byte, 1)
			receipts[0], err = job.Write(ctx, Part{Token: token, Tasks: tasks, Workers: job.Workers})
		}
		if stop(); err != nil {
			return nil, err
		}
		if id < last {
			job.freeShuffles(id)
		}
	}
	return receipts, nil
}

func isSource(input *Input) bool { return input.Source != nil }

// Splits lists the splits of every source, so that none is found missing after hours of work.
func (j *Job) Splits(ctx context.Context, size int64) (map[*Input][]Split, error) {
	splits := map[*Input][]Split{}
	for _, stage := range j.Stages {
		for _, input := range stage.Inputs {
			if _, listed := splits[input]; listed || !isSource(input) {
				continue
			}
			var err error
			if splits[input], err = input.Source.Splits(ctx, size); err != nil {
				return nil, err
			}
		}
	}
	return splits, nil
}

// inputSize returns how many bytes a stage reads, or 0 if that is not known.
func (j *Job) inputSize(stage *Stage, splits map[*Input][]Split) (size int64) {
	for _, input := range stage.Inputs {
		for _, split := range splits[input] {
			if split.Length < 0 {
				return 0
			}
			size += split.Length
		}
		for _, s := range j.Shuffles(input) {
			size += s.Size()
		}
	}
	return size
}

// cut returns the tasks of a stage. ordered says that their results will wait for their turn.
func (j *Job) cut(stage *Stage, splits map[*Input][]Split, ordered bool) (tasks []Task) {
	for i, input := range stage.Inputs {
		for _, split := range splits[input] {
			tasks = append(tasks, Task{Index: len(tasks), Input: i, Split: split})
		}
		if !isSource(input) {
			for _, keys := range j.ranges(input, ordered) {
				tasks = append(tasks, Task{Index: len(tasks), Input: i, Range: keys})
			}
		}
	}
	return tasks
}

func (j *Job) ranges(input *Input, ordered bool) []shuffle.Range {
	shuffles := j.Shuffles(input)
	if input.Ranges != nil {
		return input.Ranges(shuffles[0])
	}
	if j.Workers == 1 {
		return shuffle.Between(nil)
	}
	var size, seekCost int64
	for _, s := range shuffles {
		size, seekCost = size+s.Size(), seekCost+s.SeekCost()
	}
	rangeSize := size / int64(rangesPerWorker*j.Workers)
	if ordered { // what a range yields should fit in its turn, or its worker stalls
		rangeSize = min(rangeSize, max(min(j.turnSize()/2, 2<<20), 4*seekCost))
	}
	return shuffle.EvenBytes(int(max(1, size/max(rangeSize, minRangeSize))), shuffles...)
}

// writeParts writes each task as a part. A part that is closing gives up its core to the next.
func (j *Job) writeParts(ctx context.Context, token []byte, tasks []Task) ([][]byte, error) {
	receipts := make([][]byte, len(tasks))
	cores := make(chan struct{}, j.Workers)
	var taken atomic.Int64
	return receipts, j.work(ctx, 2*j.Workers, func(w *Worker, _ int) (err error) {
		for err == nil {
			if err := send(w.Context, cores, struct{}{}); err != nil {
				return err
			}
			i := int(taken.Add(1)) - 1
			if i >= len(tasks) {
				<-cores
				return nil
			}
			receipts[i], err = j.Write(w.Context, Part{Token: token, Number: i, Tasks: tasks[i : i+1], Workers: 1, written: func() { <-cores }})
		}
		return err
	})
}

// watch reports on a stage until stop is called.
func (j *Job) watch(id int, total int64) (stop func()) {
	start, stopped := time.Now(), make(chan struct{})
	j.advanced.Store(0)
	j.total = total
	report := func() { j.Progress(j, id, j.advanced.Load(), total) }
	report()
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for tick := time.Tick(progressInterval); ; report() {
			select {
			case <-tick:
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		reporter.Wait()
		report()
		j.Logger.Info("stage ended", "stage", id, "name", j.Stages[id].Name, "bytes", j.advanced.Load(), "took", time.Since(start))
	}
}
