// Package examples_test runs the examples as commands.
package examples_test

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var bin string

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "examples"); err != nil {
		log.Print(err)
		os.Exit(1)
	}
	defer os.RemoveAll(bin)
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, "./wordcount", "./sessions", "./sales", "./sort", "./join", "./topn", "./dbcat", "./seqcat")
	if out, err := build.CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

func command(name string, args ...string) *exec.Cmd {
	return exec.Command(filepath.Join(bin, name), args...)
}

func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(text)
}

var samples = map[string][]string{
	"wordcount": {"-in", "wordcount/testdata/words.txt"},
	"sessions":  {"-in", "sessions/testdata/clicks.csv"},
	"sales":     {"-in", "sales/testdata/orders.csv"},
	"sort":      {"-in", "sort/testdata/records.txt"},
	"join":      {"-in", "join/testdata/orders.csv", "-customers", "join/testdata/customers.csv"},
	"topn":      {"-in", "topn/testdata/clicks.csv", "-n", "3"},
}

func TestSamples(t *testing.T) {
	for name, args := range samples {
		t.Run(name, func(t *testing.T) {
			want, dir := read(t, name, "testdata", "want.tsv"), filepath.Join(t.TempDir(), "out")
			assert.Equal(t, want, run(t, name, args...))
			assert.Empty(t, run(t, name, append(args, "-out", dir, "-workers", "5", "-memory", "16MiB")...))
			assert.Equal(t, want, read(t, dir, "part-r-00000"))
			assert.FileExists(t, filepath.Join(dir, "_SUCCESS"))
		})
	}
}

func TestTables(t *testing.T) {
	for _, c := range []struct{ name, table, columns string }{
		{"wordcount", "words", "word count"},
		{"sessions", "sessions", "user started ended clicks bytes entry_url exit_url"},
		{"sales", "sales", "region customer orders units cents first_day last_day"},
		{"sort", "sorted", "key value"},
	} {
		t.Run(c.name, func(t *testing.T) {
			db := filepath.Join(t.TempDir(), "app.db")
			for range 2 {
				run(t, c.name, append(samples[c.name], "-out", "sqlite:"+db, "-mode", "replace")...)
			}
			header, rows, _ := strings.Cut(run(t, "dbcat", db, c.table), "\n")
			assert.Equal(t, strings.Fields(c.columns), strings.Fields(header))
			assert.Equal(t, strings.Count(read(t, c.name, "testdata", "want.tsv"), "\n"), strings.Count(rows, "\n"))
		})
	}
}

func TestAJobLinksOnlyWhatItUses(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", "./topn").Output()
	require.NoError(t, err)
	require.Contains(t, string(deps), "runtime/output")
	for _, unwanted := range []string{"modernc.org", "pgx", "go-sql-driver", "runtime/hadoop", "runtime/spark", "jennifer", "x/tools"} {
		assert.NotContains(t, string(deps), unwanted)
	}
}
