package harness

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// A Timing is what one run of a command cost.
type Timing struct {
	Wall time.Duration
	// PeakMemory is the most that the process, or any one of its children, had resident, in bytes.
	PeakMemory int64
}

// Time runs a command, and returns its standard error with any failure.
func Time(cmd *exec.Cmd) (Timing, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	forgetPeakMemory()
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return Timing{}, fmt.Errorf("%s: %w\n%s", cmd.Path, err, &stderr)
	}
	return Timing{time.Since(start), peakMemory(cmd.ProcessState)}, nil
}

// A Contender is one way to do a job.
type Contender struct {
	Name string
	// Run prepares, does the job once, and times the job alone.
	Run func() (Timing, error)
	// Result returns a digest of what the last run wrote, and removes it.
	Result func() (string, error)
	// Once is for a contender so slow that a single run shows the gap.
	Once bool
}

// Race runs the contenders in turn for some rounds, and returns the median run of each.
// Every run must give the same result.
func Race(rounds int, contenders ...Contender) ([]Timing, error) {
	runs := make([][]Timing, len(contenders))
	var want string
	for round := range rounds {
		for i, c := range contenders {
			if c.Once && round > 0 {
				continue
			}
			syscall.Sync() // so that nobody pays for another's writes
			timing, err := c.Run()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			got, err := c.Result()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			if want = cmp.Or(want, got); got != want {
				return nil, fmt.Errorf("%s gave %s, but %s gave %s", c.Name, got, contenders[0].Name, want)
			}
			runs[i] = append(runs[i], timing)
		}
	}
	medians := make([]Timing, len(runs))
	for i, timings := range runs {
		slices.SortFunc(timings, func(a, b Timing) int { return cmp.Compare(a.Wall, b.Wall) })
		medians[i] = timings[len(timings)/2]
	}
	return medians, nil
}

func peakMemory(state *os.ProcessState) int64 {
	usage, ok := state.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	return usage.Maxrss << 10 // Linux counts KiB
}

// forgetPeakMemory resets this process's peak, which on Linux a child starts out with.
func forgetPeakMemory() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}
