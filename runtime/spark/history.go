package spark

import (
	"errors"
	"sync"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark/internal/task"
)

// history is how this program's jobs on Spark have ended. A task of a later job
// meets their calls to Run on its way through main, and gives the same answers.
var history ledger

type ledger struct {
	running  sync.Mutex
	outcomes []task.Outcome
}

// begin returns the outcomes so far, and arranges for that of job to join them.
func (l *ledger) begin(job *plan.Job) ([]task.Outcome, error) {
	if !l.running.TryLock() {
		return nil, errors.New("spark: this program is already running a job; a task finds its job by the order of the calls to Run, so run one at a time")
	}
	job.Ended = func(err error) {
		defer l.running.Unlock()
		outcome := task.Outcome{Counts: job.Counts(), AlreadyDone: errors.Is(err, reduce.ErrAlreadyDone)}
		if err != nil {
			outcome.Failure = err.Error()
		}
		l.outcomes = append(l.outcomes, outcome)
	}
	return l.outcomes, nil
}
