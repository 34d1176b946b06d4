//go:build unix

package spark_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const cluster = "local-cluster[2,1,1024]"

var everyFault = []string{"map-executor", "reduce-executor", "close-fail"}

// newSparkSite returns a site with real Spark, in a home of its own, as local-cluster writes there.
func newSparkSite(t *testing.T, rows int) *site {
	submit, err := exec.LookPath("spark-submit")
	if err != nil {
		t.Skip("spark-submit is not installed")
	}
	home, err := exec.Command("bash", "-c", `[ -n "$SPARK_HOME" ] || source "$(dirname "$0")/find-spark-home"; printf %s "$SPARK_HOME"`, submit).Output()
	require.NoError(t, err)

	s := newSite(t, rows)
	require.NoError(t, os.MkdirAll(s.path("home", "conf"), 0o755))
	for _, name := range []string{"bin", "jars", "python"} {
		require.NoError(t, os.Symlink(filepath.Join(string(home), name), s.path("home", name)))
	}
	// A job this short would spend most of its time in the optimising compiler.
	const java = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
	s.write("home/conf/spark-defaults.conf", "spark.ui.enabled false\nspark.locality.wait 0\nspark.shuffle.io.maxRetries 0\n"+
		"spark.driver.extraJavaOptions "+java+"\nspark.executor.extraJavaOptions "+java+"\n")
	s.env = append(s.env, "PATH="+os.Getenv("PATH"), "SPARK_HOME="+s.path("home"), "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_DIRS="+s.tmp)
	return s
}

func onFaultyCluster(args ...string) []string {
	for _, fault := range everyFault {
		args = append(args, "-fault", fault)
	}
	return append(args, "-spark", cluster, "-spark-partitions", "3")
}

func (s *site) assertEveryFaultStruck() {
	for _, proof := range everyFault {
		assert.FileExists(s, s.path(proof))
	}
}

func TestSparkSurvivesLostExecutorsAndFailedAttempts(t *testing.T) {
	if testing.Short() {
		return
	}
	s := newSparkSite(t, 30_000)
	s.sameAsLocal("faulty:", []string{"-plan", "chain"}, onFaultyCluster()...)
	s.assertEveryFaultStruck()
	assert.Len(t, s.parts("spark"), 3)
}

func TestSparkStopsOnAnInterrupt(t *testing.T) {
	if testing.Short() {
		return
	}
	s := newSparkSite(t, 1000)
	job := s.job("-out", "out", "-spark", cluster, "-fault", "reduce-hang")
	var printed bytes.Buffer
	job.Stderr = &printed
	require.NoError(t, job.Start())
	t.Cleanup(func() { _ = job.Process.Kill() })
	require.Eventually(t, func() bool { return len(s.glob(s.path("reduce-hang"))) > 0 }, 3*time.Minute, 50*time.Millisecond)
	started := descendants(processes(t), job.Process.Pid)
	require.True(t, slices.ContainsFunc(started, func(p process) bool { return strings.HasSuffix(p.args, "/reducegen-job") }), started)

	require.NoError(t, job.Process.Signal(os.Interrupt))
	require.Error(t, job.Wait())
	assert.Contains(t, printed.String(), "interrupt")
	assert.Empty(t, s.glob(s.path("*out*")))
	assert.Empty(t, s.glob(filepath.Join(s.tmp, "reducegen-*")))
	assert.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Empty(c, slices.DeleteFunc(processes(t), func(p process) bool {
			return !slices.ContainsFunc(started, func(q process) bool { return p.pid == q.pid })
		}))
	}, 5*time.Second, 50*time.Millisecond)
}

func TestSparkShowsWhatATaskSaidAndNotItsOwnLog(t *testing.T) {
	if testing.Short() {
		return
	}
	s := newSparkSite(t, 10)
	assert.Regexp(t, `^job: a task on node \S+ ended with status 1 .*\n.*no settings on this node\s+Spark's log is \S+\n$`,
		s.fail("-spark", "local[2]", "-fault", "main-fatal"))
	assert.Regexp(t, `^job: spark: .*Unrecognized option: --nonsense\nSpark's log is \S+\n$`,
		s.fail("-spark", "local[2]", "-spark-arg", "--nonsense"))
	assert.Len(t, s.glob(filepath.Join(s.tmp, "reducegen-*")), 2, "only the two logs should be left")
}

type process struct {
	pid, parent int
	args        string
}

// processes lists those that are alive.
func processes(t *testing.T) (all []process) {
	list, err := exec.Command("ps", "-eww", "-o", "pid=,ppid=,stat=,args=").Output()
	assert.NoError(t, err)
	for line := range strings.Lines(string(list)) {
		p, state := process{args: strings.TrimSpace(line)}, ""
		if _, err := fmt.Sscan(line, &p.pid, &p.parent, &state); err == nil && state[0] != 'Z' {
			all = append(all, p)
		}
	}
	return all
}

func descendants(all []process, of int) (found []process) {
	for _, p := range all {
		if p.parent == of {
			found = append(append(found, p), descendants(all, p.pid)...)
		}
	}
	return found
}
