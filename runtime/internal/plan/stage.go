// Package plan holds a job as data, and runs its tasks.
//
// A job is a list of stages. A stage reads its inputs, which are sources or the
// shuffles of earlier stages, and fills a shuffle of its own; the last writes
// the output. An Executor cuts inputs into tasks and decides where each runs.
// The package knows no verb, no codec and no format.
package plan

import (
	"context"

	"github.com/reducegen/reducegen/runtime/internal/shuffle"
)

// A Stage is one pass over some inputs. It holds no state, so jobs can share it.
type Stage struct {
	// Name says what the stage's records are for, such as "By(Click.ByUser)".
	Name    string
	Inputs  []*Input
	Shuffle shuffle.Options

	fill func(context.Context, *Job, []Task) error
}

// An Input is a source, or else the shuffles of earlier stages read side by side.
type Input struct {
	Source Origin
	Stages []*Stage
	// Ranges, if set, cuts the shuffle of the one stage, which may then be cut no other way.
	Ranges func(*shuffle.Shuffle) []shuffle.Range

	err error
}

// A Task is a split or a key range of one input of a stage. It can be serialised, and run alone.
type Task struct {
	// Index is the task's place among those of its stage, which is input order.
	Index int
	Input int
	Split Split
	Range shuffle.Range
}

// A Sink encodes one worker's records into its sorter.
type Sink[T any] struct {
	// Add ends every key with the worker's Rank.
	Add func(*T) error
	// Pause, if set, is called before the worker's Rank changes.
	Pause func() error
	// Close, if set, is called after the last record.
	Close func() error
}

// NewStage returns a stage that shuffles the records of in.
func NewStage[T any](name string, in Stream[T], options shuffle.Options, newSink func(*Worker, *shuffle.Sorter) Sink[T]) *Stage {
	stage := &Stage{Name: name, Inputs: in.inputs(), Shuffle: options}
	stage.fill = func(ctx context.Context, job *Job, tasks []Task) error {
		queue := newQueue(job, in, tasks, min(job.Workers, maxOpenTasks))
		return queue.finish(job.work(ctx, job.Workers, func(w *Worker, _ int) error {
			sorter := job.Shuffle(stage).NewSorter()
			if err := drain(queue, w, newSink(w, sorter)); err != nil {
				return err
			}
			return sorter.Close()
		}))
	}
	return stage
}

// Fill runs tasks of a stage other than the last, on all of the job's workers.
func (s *Stage) Fill(ctx context.Context, job *Job, tasks []Task) error {
	return s.fill(ctx, job, tasks)
}

// drain does work from the queue until there is none.
func drain[T any](queue *queue[T], w *Worker, sink Sink[T]) error {
	for {
		work, err := queue.take(w)
		if err != nil {
			return err
		}
		if work == nil {
			return call(sink.Close)
		}
		if err := work(w, sink.Add); err != nil {
			return err
		}
		w.Place = nil
		if err := call(sink.Pause); err != nil {
			return err
		}
	}
}

func call(optional func() error) error {
	if optional == nil {
		return nil
	}
	return optional()
}
