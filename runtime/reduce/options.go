package reduce

import (
	"fmt"
	"log/slog"
	"math"
	"os"
	"runtime"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// An Option changes how [Run] runs a job, and never its result.
type Option func(*plan.Settings)

// Memory sets the job's budget. The default is 256 MiB a worker and at least
// 1 GiB, but at most a quarter of what the machine or the cgroup has.
func Memory(bytes int64) Option { return func(s *plan.Settings) { s.Memory = bytes } }

// Workers sets how many goroutines do the work. The default is GOMAXPROCS.
func Workers(n int) Option { return func(s *plan.Settings) { s.Workers = n } }

// TempDir sets where records beyond the budget are kept. The default is
// [os.TempDir], or /var/tmp if that is itself in memory.
func TempDir(dir string) Option { return func(s *plan.Settings) { s.TempDir = dir } }

// Logger has the job log each stage and its outcome. By default it prints nothing.
func Logger(logger *slog.Logger) Option { return func(s *plan.Settings) { s.Logger = logger } }

// Progress is how far a job has come.
type Progress struct {
	// Stage counts from 1 to Stages.
	Stage, Stages int
	// Name is the verb that the stage prepares records for, or "output".
	Name string
	// Done and Total are bytes of the stage's input. Total is 0 if it is not known.
	Done, Total int64
}

// OnProgress has report called as each stage starts and ends, and ten times a
// second between. The calls do not overlap.
func OnProgress(report func(Progress)) Option {
	return func(s *plan.Settings) {
		s.Progress = func(job *plan.Job, stage int, done, total int64) {
			if total > 0 {
				done = min(done, total)
			}
			report(Progress{stage + 1, len(job.Stages), job.Stages[stage].Name, done, total})
		}
	}
}

const (
	unsetMemory = math.MinInt64
	// A smaller budget would be lost beside the fixed costs of a process.
	minMemory = 64 << 10
	// Each worker has blocks in hand whatever the budget, so a small one limits how many there are.
	workerMemory, alwaysAffordableWorkers = 4 << 20, 8
)

func settingsOf(options []Option) (plan.Settings, error) {
	s := plan.Settings{
		Memory:   unsetMemory,
		Workers:  runtime.GOMAXPROCS(0),
		Executor: plan.Local{},
		Logger:   slog.New(slog.DiscardHandler),
		Progress: func(*plan.Job, int, int64, int64) {},
	}
	for _, option := range options {
		option(&s)
	}
	if s.Memory == unsetMemory {
		s.Memory = defaultMemory(s.Workers)
	}
	if s.Workers < 1 || s.Memory < 1 {
		return s, fmt.Errorf("a job needs some workers and some memory, not %d and %d bytes", s.Workers, s.Memory)
	}
	if s.TempDir != "" {
		if _, err := os.Stat(s.TempDir + string(os.PathSeparator) + "."); err != nil {
			return s, fmt.Errorf("temporary directory: %w", err)
		}
	}
	s.Memory = max(s.Memory, minMemory)
	s.Workers = int(min(int64(s.Workers), max(s.Memory/workerMemory, alwaysAffordableWorkers)))
	return s, nil
}

func defaultMemory(workers int) int64 {
	budget := max(1<<30, int64(workers)<<28)
	for _, limit := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
		if bytes, err := limit(); err == nil {
			budget = min(budget, int64(bytes/4))
		}
	}
	return budget
}
