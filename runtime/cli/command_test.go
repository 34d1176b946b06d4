package cli_test

import (
	"encoding/json"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

const sample, sampleTotals = "testdata/sales.csv", "east\t900\nnorth\t950\n"

type outcome struct {
	status         int
	stdout, stderr string
}

func runJob(t *testing.T, job func(reduce.Stream[Sale]) reduce.Stream[Sale], args ...string) outcome {
	cmd := cli.New(cli.Records(SaleRecord), job)
	cmd.Files(SaleRecord)
	cmd.Table("sqlite", SaleTable, sqlite.Insert)
	var stdout, stderr strings.Builder
	status := cmd.Run(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func run(t *testing.T, args ...string) outcome { return runJob(t, totals, args...) }

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestResultsAndCountersGoToDifferentStreams(t *testing.T) {
	file := filepath.Join(t.TempDir(), "counters.json")
	got := run(t, "-in", sample, "-counters", file)
	assert.Equal(t, 0, got.status)
	assert.Equal(t, sampleTotals, got.stdout)
	assert.Regexp(t, `^ +3  records read \(40 B\)\n(.*\n)* +2  groups\n +2  records written \(19 B\) in .*s\n$`, got.stderr)
	assert.NotRegexp(t, "[\r\x1b]", got.stderr)

	text, err := os.ReadFile(file)
	require.NoError(t, err)
	var counters reduce.Counters
	require.NoError(t, json.Unmarshal(text, &counters))
	assert.Equal(t, []int64{3, 2}, []int64{counters.InputRecords, counters.OutputRecords})
}

func TestFlagsChooseHowToRead(t *testing.T) {
	for name, args := range map[string][]string{
		"two inputs":      {"-in", write(t, "a.csv", "shop,cents\nnorth,950\n"), "-in", write(t, "b.csv", "Cents;Shop\n900;east\n")},
		"a shell's glob":  {"-in", write(t, "a.csv", "shop,cents\nnorth,950\n"), write(t, "b.csv", "shop,cents\neast,900\n"), "-workers", "1"},
		"no header":       {"-in", write(t, "a.txt", "north\t950\neast\t900\n"), "-no-header", "-separator", `\t`},
		"JSON, by name":   {"-in", write(t, "a.ndjson", `{"shop":"north","cents":950}`+"\n"+`{"shop":"east","cents":900}`)},
		"JSON, by scheme": {"-in", "jsonl:" + write(t, "a.log", `{"shop":"north","cents":950}`+"\n"+`{"shop":"east","cents":900}`)},
		"decimal comma":   {"-in", write(t, "a.csv", "shop;cents\nnorth;950,000\neast;900,000\n"), "-decimal", "comma"},
		"skipping":        {"-in", sample, "-in", write(t, "a.csv", "shop,cents\nwest,lots\n"), "-skip", "1", "-rejects", filepath.Join(t.TempDir(), "rejects")},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, outcome{0, sampleTotals, ""}, run(t, append(args, "-quiet")...))
		})
	}
}

func TestAWrongCallSaysWhatIsWrong(t *testing.T) {
	for message, args := range map[string]string{
		"-in is missing":                 "-out x",
		"an argument has no flag":        "-in a -out b postgres://me:secret@localhost/db",
		`no destination "postgres:"`:     "-in a -out postgres://me:secret@localhost/db",
		"-out needs a place":             "-in a -out sqlite:",
		"use one of append, replace":     "-in a -mode overwrite",
		"-mode upsert needs a table":     "-in a -out b -mode upsert",
		"-batch needs a table":           "-in a -out b -batch today",
		"the id is empty":                "-in a -out sqlite:b -batch=",
		"-compress is for files":         "-in a -out sqlite:b -compress gzip",
		"use a size with its unit":       "-in a -memory 256",
		"use a whole number from 1":      "-in a -workers 0",
		"flag provided but not defined:": "-in a -wrokers 2",
	} {
		t.Run(message, func(t *testing.T) {
			got := run(t, strings.Fields(args)...)
			assert.Equal(t, 2, got.status)
			assert.Contains(t, got.stderr, message)
			assert.NotContains(t, got.stderr, "secret")
			assert.Empty(t, got.stdout)
		})
	}
}

func TestARemedyNamesTheFlag(t *testing.T) {
	got := run(t, "-in", write(t, "a.csv", "north,950\n"))
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "use -no-header if there is none, or -separator for")
}

func TestHelpListsTheDestinations(t *testing.T) {
	got := run(t, "-h")
	assert.Equal(t, 0, got.status)
	assert.Contains(t, got.stdout, "- (standard output), DIR, csv:DIR, jsonl:DIR, sqlite:FILE, null:")
}

func TestAnExistingResultNeedsAMode(t *testing.T) {
	for _, out := range []string{filepath.Join(t.TempDir(), "out"), "sqlite:" + filepath.Join(t.TempDir(), "app.db")} {
		assert.Equal(t, 0, run(t, "-in", sample, "-out", out).status)
		again := run(t, "-in", sample, "-out", out)
		assert.Equal(t, 1, again.status)
		assert.Contains(t, again.stderr, "-mode ")
		assert.Equal(t, 0, run(t, "-in", sample, "-out", out, "-mode", "replace").status)
	}
}

func TestARepeatedBatchSucceedsAndSaysSo(t *testing.T) {
	args := []string{"-in", sample, "-out", "sqlite:" + filepath.Join(t.TempDir(), "app.db"), "-batch", "monday"}
	require.Equal(t, 0, run(t, args...).status)
	assert.Equal(t, outcome{0, "", "batch \"monday\" was already loaded; nothing was written\n"}, run(t, args...))
}

func TestTheSummaryNamesADominantGroup(t *testing.T) {
	in := write(t, "in.csv", "shop,cents\nwest,1\n"+strings.Repeat("east,1\n", 1999))
	got := runJob(t, func(sales reduce.Stream[Sale]) reduce.Stream[Sale] {
		return reduce.By(sales, SaleByShop, func(t *reduce.Task[Sale], _ string, _ iter.Seq[Sale]) error {
			t.Count("\x1b[2Jshops", 1)
			return nil
		})
	}, "-in", in)
	assert.Contains(t, got.stderr, `One group holds 99% of the reduced records: By(Sale.ByShop): key "east"`)
	assert.Contains(t, got.stderr, `2  \x1b[2Jshops`)
}
