//go:build unix

package spark_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var onStandIn = []string{"-spark", "stand-in", "-spark-partitions", "3"}

func standInWith(args ...string) []string { return append(args, onStandIn...) }

func TestEveryPlanGivesTheLocalResult(t *testing.T) {
	for _, plan := range []string{"copy", "sort", "top", "by", "combine", "groups", "join", "chain", "twice", "nothing"} {
		t.Run(plan, func(t *testing.T) {
			s := newSite(t, 8000)
			s.sameAsLocal("", []string{"-plan", plan}, onStandIn...)
			assert.Equal(t, plan == "nothing", s.result("spark") == "")
		})
	}
}

func TestAnInputWithNoRows(t *testing.T) {
	newSite(t, 0).sameAsLocal("", []string{"-plan", "twice"}, onStandIn...)
}

func TestTasksSpillAndShareTheirWorkAmongWorkers(t *testing.T) {
	newSite(t, 20_000).sameAsLocal("", []string{"-plan", "sort"}, standInWith("-memory", "256KiB", "-workers", "3")...)
}

func TestPartsAreEvenEvenUnderOneKey(t *testing.T) {
	s := newSite(t, 0)
	s.write("in.csv", "name,n,note\n"+strings.Repeat("same,1,a note of some length\n", 150_000))
	s.succeed(standInWith("-plan", "sort", "-out", "spark")...)
	parts := s.parts("spark")
	require.Len(t, parts, 3)
	for _, part := range parts {
		assert.InEpsilon(t, 50_000, strings.Count(part, "\n"), 0.25)
	}
}

func TestSmallFilesShareATask(t *testing.T) {
	s := newSite(t, 0)
	for i := range 30 {
		s.write(fmt.Sprintf("in%02d.csv", i), generate(100))
	}
	s.sameAsLocal("", []string{"-plan", "copy", "-in", "in??.csv"}, onStandIn...)
	assert.Len(t, s.parts("spark"), 3)
}

func TestAnOutputOfOneStream(t *testing.T) {
	newSite(t, 8000).sameAsLocal("single:", []string{"-plan", "twice"}, onStandIn...)
}

func TestAnOutputThatChoosesItsParts(t *testing.T) {
	s := newSite(t, 8000)
	s.sameAsLocal("dealt:", []string{"-plan", "copy"}, onStandIn...)
	assert.Equal(t, s.parts("local"), s.parts("spark"))
}

func TestRetriesLeaveNoTrace(t *testing.T) {
	s := newSite(t, 8000)
	s.sameAsLocal("faulty:", nil, standInWith("-fault", "map-crash", "-fault", "reduce-crash", "-fault", "close-fail")...)
	for _, proof := range []string{"map-crash", "reduce-crash", "close-fail"} {
		assert.FileExists(t, s.path(proof))
	}
}

func TestBadRecordsAreKeptOnceAndLimitedAcrossTasks(t *testing.T) {
	s := newSite(t, 0)
	body := strings.TrimPrefix(generate(3000), "name,n,note\n")
	s.write("in.csv", "name,n,note\nx,y,z\n"+body+"x,1,bad\n"+body+"x,2,bad\n")
	s.succeed("-out", "null:", "-skip", "3", "-rejects", "want.jsonl", "-workers", "1")
	s.sameAsLocal("", []string{"-skip", "3"}, onStandIn...)
	assert.Equal(t, s.read("want.jsonl"), s.read("rejects.jsonl"))

	assert.Contains(t, s.fail(standInWith("-skip", "2")...), "in.csv:6004: this row is bad (over the limit of 2 skipped records)")
	assert.Contains(t, s.fail("-spark", "stand-in", "-skip", "1", "-workers", "1"), "in.csv:3003: this row is bad (over the limit of 1 skipped records)")
	assert.Equal(t, 1, strings.Count(s.read("rejects.jsonl"), "\n"))
}

func TestFailuresSayWhy(t *testing.T) {
	for name, c := range map[string]struct {
		args []string
		want string
	}{
		"a reducer":       {[]string{"-in", "poison.csv"}, `job: By(Row.ByNameThenN): key "x": poisoned` + "\nSpark's log is "},
		"another plan":    {[]string{"-plan", "unsteady"}, `plan differs from the first process's: there "stage 1 is Sort(Row.ByName)`},
		"an unshared dir": {[]string{"-in", "in.csv", "-fault", "main-blind"}, "must be on a file system that all nodes share"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 10)
			s.write("poison.csv", "name,n,note\nx,1,poison\n")
			assert.Contains(t, s.fail(standInWith(c.args...)...), c.want)
		})
	}
}

func TestRefusalsComeBeforeSparkStarts(t *testing.T) {
	s := newSite(t, 10)
	require.NoError(t, syscall.Mkfifo(s.path("pipe"), 0o600))
	for args, want := range map[string]string{
		"-plan seq":                "can be read only by this process",
		"-in -":                    "can be read only by this process",
		"-in pipe":                 "can be read only by this process",
		"-in missing.csv":          "missing.csv",
		"-out -":                   "can be written only by this process",
		"-out each:x":              "can be written only by this process",
		"-out sqlite:out.db":       "can be written only by this process",
		"-spark=":                  "the master is empty",
		"-spark-partitions 200000": "from 1 to 100000",
	} {
		assert.Contains(t, s.fail(strings.Fields("-spark stand-in "+args)...), want, args)
		assert.NoFileExists(t, s.path("submitted"), args)
	}
	require.NoError(t, os.Remove(s.path("bin", "spark-submit")))
	assert.Contains(t, s.fail(onStandIn...), "pip install pyspark")
}

func TestTasksGetOnlyTheVariablesThatTheyNeed(t *testing.T) {
	s := newSite(t, 10)
	s.env = append(s.env, "WANTED=yes", "PRIVATE=secret", "PGPASSWORD=hush")
	s.succeed("-plan", "env", "-out", "spark", "-spark", "stand-in", "-spark-env", "WANTED", "-spark-arg=--executor-memory=2g")
	assert.Equal(t, "yes\t0\thush\n", s.result("spark"))
	assert.Regexp(t, `^\[--name job --executor-memory=2g --master stand-in --deploy-mode client \S+/driver.py \S+\]\n$`, s.read("submitted"))
}

func TestTasksRepeatNoLocalJobWhoseResultLasts(t *testing.T) {
	s := newSite(t, 100)
	args := standInWith("-plan", "prelude", "-spark-env", "PRELUDE")
	s.sameAsLocal("", []string{"-plan", "prelude"}, onStandIn...)
	for _, place := range []string{"once.db", "once.text"} {
		s.env = append(s.env, "PRELUDE="+place)
		_, log, _ := strings.Cut(strings.TrimSpace(s.fail(args...)), "Spark's log is ")
		printed, err := os.ReadFile(log)
		require.NoError(t, err)
		assert.Contains(t, string(printed), "every Spark task would write this again")
	}
	assert.Equal(t, s.result("local"), s.result("once.text"))
}

func TestTasksOfALaterJobSeeHowTheEarlierOnesEnded(t *testing.T) {
	s := newSite(t, 1000)
	progress, err := s.command("several").CombinedOutput()
	require.NoError(t, err, "%s", progress)
	assert.Equal(t, fmt.Sprintf("told\t%d\tfalse true true\n", strings.Count(s.result("first"), "\n")), s.result("last"))

	size := len(s.read("in.csv")) - len("name,n,note\n")
	assert.Regexp(t, fmt.Sprintf(`^\{1 2 Top\(Row.ByN\) 0 %[1]d\}\n\{1 2 \S+ [1-9]\d* %[1]d\}\n(.*\n)+\{2 2 output [1-9]\d* \d+\}\n$`, size), string(progress))
}
