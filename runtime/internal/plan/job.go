package plan

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// Settings are what a job's options choose.
type Settings struct {
	Memory   int64
	Workers  int
	TempDir  string
	Executor Executor
	Logger   *slog.Logger
	// Progress is told, one call at a time, how many of its bytes the stage with
	// some id has read. The total is 0 if it is not known.
	Progress func(job *Job, stage int, done, total int64)

	SkipLimit   int
	RejectsFile string
}

// An Executor decides where and when the tasks of a job run.
type Executor interface {
	// Prepare is called first, before the output is checked. It reports whether
	// tasks will run in other processes. In such a process, it does not return.
	Prepare(ctx context.Context, job *Job) (cluster bool, err error)
	// Execute runs every stage, and returns the winning receipts in part order.
	// parallel says whether the output takes more than one part.
	Execute(ctx context.Context, job *Job, token []byte, parallel bool) (receipts [][]byte, err error)
}

// ErrRanElsewhere is how Prepare says that another process has run the job with success.
var ErrRanElsewhere = errors.New("the job ran in another process")

// A Job is one run of a plan.
type Job struct {
	Settings
	// Stages are in an order they can run in, and a stage's index is its id.
	Stages []*Stage
	// Partitioned says that each task of the last stage must be a part of its own.
	Partitioned bool
	// Reject, if set, keeps a bad record so that it can be skipped, or refuses to.
	Reject func(place, text string, cause error) error
	// Ended, if Prepare sets it, is told the outcome after the commit or the abort.
	Ended func(error)

	write    func(context.Context, Part) ([]byte, error)
	space    *shuffle.Space
	shuffles map[*Stage]*shuffle.Shuffle
	advanced atomic.Int64 // bytes of the current stage's input, out of total
	total    int64

	addBallast sync.Once
	ballast    []byte

	mu     sync.Mutex
	counts Counts
}

// NewJob returns a job that writes the records of in to the writers that open gives it.
func NewJob[T any](ctx context.Context, settings Settings, in Stream[T], open OpenWriter[T]) (*Job, error) {
	job := &Job{
		Settings: settings,
		space:    shuffle.NewSpace(disk.For(ctx), settings.TempDir, settings.Memory, settings.Workers),
		shuffles: map[*Stage]*shuffle.Shuffle{},
	}
	job.write = func(ctx context.Context, part Part) ([]byte, error) { return writePart(ctx, job, in, open, part) }
	return job, job.add(&Stage{Name: "output", Inputs: in.inputs()})
}

// add lists a stage after those that it reads.
func (j *Job) add(stage *Stage) error {
	if j.shuffles[stage] != nil {
		return nil
	}
	for _, input := range stage.Inputs {
		if input.err != nil {
			return input.err
		}
		for _, earlier := range input.Stages {
			if err := j.add(earlier); err != nil {
				return err
			}
		}
	}
	j.Stages = append(j.Stages, stage)
	j.shuffles[stage] = shuffle.New(j.space, stage.Shuffle)
	return nil
}

// Shuffle returns this process's shuffle of a stage.
func (j *Job) Shuffle(stage *Stage) *shuffle.Shuffle { return j.shuffles[stage] }

// Shuffles returns the shuffles that an input reads.
func (j *Job) Shuffles(input *Input) []*shuffle.Shuffle {
	shuffles := make([]*shuffle.Shuffle, len(input.Stages))
	for i, stage := range input.Stages {
		shuffles[i] = j.shuffles[stage]
	}
	return shuffles
}

// Left returns how much of the current stage's input is unread, as a multiple
// of what has been read. If its size is not known, the best guess is as much again.
func (j *Job) Left() float64 {
	done := j.advanced.Load()
	if j.total == 0 || done == 0 {
		return 1
	}
	return float64(j.total-done) / float64(done)
}

// Count adds to the job's counts.
func (j *Job) Count(counts Counts) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.counts.Add(counts)
}

// Counts returns the job's counts, once its workers have stopped.
func (j *Job) Counts() Counts {
	var counts Counts
	counts.Add(j.counts)
	for _, s := range j.shuffles {
		counts.Of[SpilledRecords] += s.Spilled()
	}
	return counts
}

// Close frees every shuffle.
func (j *Job) Close() { j.freeShuffles(len(j.Stages) - 1) }

// freeShuffles frees those that no stage after a finished one reads.
func (j *Job) freeShuffles(finished int) {
	var wanted []*Stage
	for _, later := range j.Stages[finished+1:] {
		for _, input := range later.Inputs {
			wanted = append(wanted, input.Stages...)
		}
	}
	for _, stage := range j.Stages[:finished+1] {
		if !slices.Contains(wanted, stage) {
			j.shuffles[stage].Close()
		}
	}
}
