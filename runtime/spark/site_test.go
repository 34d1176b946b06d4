//go:build unix

package spark_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
)

const (
	// The race detector otherwise sleeps for a second in every process that succeeds.
	quickExit = "GORACE=atexit_sleep_ms=0"
	// middle is the note of a row that faults strike at.
	middle = "middle"
)

// A site is a directory to run jobs in, with an input, and the stand-in as its spark-submit.
type site struct {
	*testing.T
	dir, tmp string
	env      []string
}

func newSite(t *testing.T, rows int) *site {
	tmp, err := os.MkdirTemp("", "site") //nolint:usetesting // t.TempDir's name can be too long for a socket
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, os.RemoveAll(tmp)) })
	s := &site{T: t, dir: t.TempDir(), tmp: tmp}
	s.env = []string{quickExit, "TMPDIR=" + tmp, "SPARK_HOME=", "PATH=" + s.path("bin")}

	self, err := os.Executable()
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(s.path("bin"), 0o755))
	for _, name := range []string{"job", "several", "spark-submit"} {
		require.NoError(t, os.Symlink(self, s.path("bin", name)))
	}
	s.write("in.csv", generate(rows))
	return s
}

// generate returns rows with many ties, a hot key, and notes that show their input order.
func generate(rows int) string {
	r, text := rand.New(rand.NewPCG(7, 0)), bytes.NewBufferString("name,n,note\n")
	for i := range rows {
		name, note := fmt.Sprint("name-", r.IntN(rows/5+1)), fmt.Sprintf("note-%040d", i)
		if r.IntN(5) == 0 {
			name = "hot"
		}
		if i == rows/2 {
			note = middle
		}
		fmt.Fprintf(text, "%s,%d,%s\n", name, r.IntN(4), note)
	}
	return text.String()
}

func (s *site) path(name ...string) string { return filepath.Join(s.dir, filepath.Join(name...)) }

func (s *site) write(name, text string) {
	require.NoError(s, os.WriteFile(s.path(name), []byte(text), 0o644))
}

func (s *site) read(name string) string {
	text, err := os.ReadFile(s.path(name))
	require.NoError(s, err)
	return string(text)
}

func (s *site) glob(pattern string) []string {
	names, err := filepath.Glob(pattern)
	require.NoError(s, err)
	return names
}

// parts returns the content of each part of a result.
func (s *site) parts(result string) (parts []string) {
	if info, err := os.Stat(s.path(result)); err == nil && !info.IsDir() {
		return []string{s.read(result)}
	}
	require.FileExists(s, s.path(result, "_SUCCESS"))
	for _, name := range s.glob(s.path(result, "part-*")) {
		parts = append(parts, s.read(filepath.Join(result, filepath.Base(name))))
	}
	return parts
}

func (s *site) result(name string) string { return strings.Join(s.parts(name), "") }

// lines returns those of a result in an order that any table can be put in.
func (s *site) lines(result string) []string { return slices.Sorted(strings.Lines(s.result(result))) }

func (s *site) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(s.path("bin", program), args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	return cmd
}

func (s *site) job(args ...string) *exec.Cmd {
	if !slices.Contains(args, "-in") {
		args = append(args, "-in", "in.csv")
	}
	return s.command("job", append(args, "-counters", "counters.json")...)
}

// runUntil starts the job, and returns once a task is held up by a fault.
func (s *site) runUntil(fault string, args ...string) (job *exec.Cmd, wait func() error) {
	job = s.job(append(args, "-fault", fault)...)
	job.Stderr = new(bytes.Buffer)
	require.NoError(s, job.Start())
	s.Cleanup(func() { _ = job.Process.Kill() })
	ended := make(chan error, 1)
	go func() { ended <- job.Wait() }()
	for len(s.glob(s.path(fault))) == 0 {
		select {
		case <-ended:
			require.FailNow(s, "the job ended before the fault", "%s", job.Stderr)
		case <-time.After(20 * time.Millisecond):
		}
	}
	return job, func() error { return <-ended }
}

func (s *site) succeed(args ...string) reduce.Counters {
	printed, err := s.job(args...).CombinedOutput()
	require.NoError(s, err, "%s", printed)
	assert.Empty(s, s.glob(filepath.Join(s.tmp, "reducegen-*")))
	return s.counters()
}

// counters returns those of the last job that do not depend on how its work is divided.
func (s *site) counters() (counters reduce.Counters) {
	require.NoError(s, json.Unmarshal([]byte(s.read("counters.json")), &counters))
	counters.SpilledRecords, counters.CombineOutputRecords = 0, 0
	if counters.CombineInputRecords > 0 {
		counters.ReduceInputRecords = 0
	}
	return counters
}

// fail runs a job whose output is "out", and returns its complaint.
func (s *site) fail(args ...string) string {
	cmd := s.job(append([]string{"-out", "out"}, args...)...)
	printed, _ := cmd.CombinedOutput()
	require.Equal(s, 1, cmd.ProcessState.ExitCode(), "%s", printed)
	assert.Empty(s, s.glob(s.path("*out*")))
	return string(printed)
}

// sameAsLocal runs a job here into "local", and with more arguments into "spark".
func (s *site) sameAsLocal(scheme string, args []string, more ...string) {
	want := s.succeed(append([]string{"-out", scheme + "local"}, args...)...)
	got := s.succeed(slices.Concat([]string{"-out", scheme + "spark"}, args, more)...)
	assert.True(s, s.result("local") == s.result("spark"), "the results differ")
	assert.Equal(s, want, got)
	assert.Empty(s, s.glob(s.path(".spark*")), "losing attempts were left behind")
}
