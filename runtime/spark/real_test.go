//go:build unix

package spark_test

import (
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

	"github.com/reducegen/reducegen/internal/hadoopjvm"
	"github.com/reducegen/reducegen/internal/testdb"
)

const cluster = "local-cluster[2,1,1024]"

var everyFault = []string{"map-executor", "reduce-executor", "close-fail"}

// newSparkSite returns a site with real Spark, in a home of its own, as local-cluster writes there.
func newSparkSite(t *testing.T, rows int) *site {
	home, err := hadoopjvm.SparkHome()
	if err != nil {
		t.Skip(err)
	}
	s := newSite(t, rows)
	require.NoError(t, os.MkdirAll(s.path("home", "conf"), 0o755))
	for _, name := range []string{"bin", "jars", "python"} {
		require.NoError(t, os.Symlink(filepath.Join(home, name), s.path("home", name)))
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

func TestSparkLoadsPostgreSQLOnceAndShowsNoPassword(t *testing.T) {
	if testing.Short() {
		return
	}
	s, db := newSparkSite(t, 30_000), newDatabase(t, testdb.Postgres)
	want := s.succeed("-out", "local")
	// The events are all that the UI shows. The driver's log gets a second name, as a job that succeeds removes it.
	require.NoError(t, os.Mkdir(s.path("events"), 0o755))
	job, wait := s.runUntil("close-wait", onFaultyCluster("-out", db.URL(), "-spark-arg=--conf=spark.eventLog.enabled=true",
		"-spark-arg=--conf=spark.eventLog.compress=false", "-spark-arg=--conf=spark.eventLog.dir="+s.path("events"))...)
	require.NoError(t, os.Link(s.glob(filepath.Join(s.tmp, "reducegen-spark-*.log"))[0], filepath.Join(s.tmp, "driver.log")))
	seen := map[string]string{"command lines": fmt.Sprint(descendants(processes(t), job.Process.Pid))}
	s.write("go-on", "")
	require.NoError(t, wait(), job.Stderr)

	s.assertEveryFaultStruck()
	assert.Equal(t, s.lines("local"), db.rows())
	assert.Equal(t, []string{"results"}, db.tables())
	got := s.counters()
	got.BytesWritten = want.BytesWritten
	assert.Equal(t, want, got)

	for _, pattern := range []string{filepath.Join(s.tmp, "driver.log"), s.path("events/*/events*"), s.path("home/work/*/*/std*")} {
		require.NotEmpty(t, s.glob(pattern), pattern)
		for _, name := range s.glob(pattern) {
			text, err := os.ReadFile(name)
			require.NoError(t, err)
			seen[name] = string(text)
		}
	}
	for place, text := range seen {
		assert.False(t, strings.Contains(text, db.Password), "the password is in %s", place)
	}
}

func TestSparkStopsOnAnInterrupt(t *testing.T) {
	if testing.Short() {
		return
	}
	s := newSparkSite(t, 1000)
	job, wait := s.runUntil("reduce-wait", "-out", "out", "-spark", cluster)
	started := descendants(processes(t), job.Process.Pid)
	require.True(t, slices.ContainsFunc(started, func(p process) bool { return strings.HasSuffix(p.args, "/reducegen-job") }), started)

	require.NoError(t, job.Process.Signal(os.Interrupt))
	require.Error(t, wait())
	assert.Contains(t, fmt.Sprint(job.Stderr), "interrupt")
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
