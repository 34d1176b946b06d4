package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/bench/internal/harness"
)

var examples = []string{"wordcount", "sales", "sessions", "sort"}

// A bout is a case with its input made.
type bout struct {
	benchCase
	dir     harness.Dir
	in, out string
}

// contenders returns us, and then each peer that is wanted, installed and able to do the job.
func (c benchCase) contenders(dir harness.Dir, wanted *regexp.Regexp) ([]harness.Contender, error) {
	in, err := c.input(dir)
	if err != nil {
		return nil, err
	}
	b := bout{c, dir, in, dir.Path(c.outName())}
	if err := os.RemoveAll(b.out); err != nil {
		return nil, err
	}
	ours, err := b.ours("reducegen", c.flags)
	if c.versus != nil && err == nil {
		other, err := b.ours(strings.Join(c.versus, " "), c.versus)
		return []harness.Contender{ours, other}, err
	}
	all := []harness.Contender{ours}
	reference := strings.HasPrefix(c.name, "reference/")
	for _, peer := range []struct {
		name string
		able bool
		make func(string) (harness.Contender, error)
	}{
		{"DuckDB", harness.Installed("duckdb"), b.duckDB},
		{"Plain Go", reference, b.plainGo},
		{"GNU sort", reference && c.job == "sort", b.gnuSort},
		{"Hadoop", reference && harness.Installed("spark-submit"), b.hadoop},
	} {
		if err == nil && peer.able && wanted.MatchString(peer.name) {
			var contender harness.Contender
			contender, err = peer.make(peer.name)
			contender.Once = peer.name != "DuckDB"
			all = append(all, contender)
		}
	}
	return all, err
}

func (b bout) contender(name string, command func(in, out string) *exec.Cmd) harness.Contender {
	run := func() (harness.Timing, error) { return harness.Time(command(b.in, b.out)) }
	if b.piped {
		run = func() (harness.Timing, error) {
			inner := command("/dev/stdin", "/dev/stdout")
			cmd := exec.Command("sh", append([]string{"-c", `i=$0 o=$1; shift; cat "$i" | "$@" | cat > "$o"`, b.in, b.out}, inner.Args...)...)
			cmd.Env = inner.Env
			return harness.Time(cmd)
		}
	}
	return harness.Contender{Name: name, Run: run, Result: func() (string, error) { return harness.TakeResult(b.out) }}
}

func (b bout) ours(name string, flags []string) (_ harness.Contender, err error) {
	pkg, args := "examples/"+b.job, flags
	if !slices.Contains(examples, b.job) {
		pkg, args = "bench/jobs", append([]string{b.job}, flags...)
	}
	if b.job == "join" {
		customers, err := customersOfOrders(b.dir)
		if err != nil {
			return harness.Contender{}, err
		}
		args = append(args, "-customers", customers)
		_ = os.Setenv("CUSTOMERS", customers) // for the script
	}
	program, err := b.dir.Build(pkg)
	return b.contender(name, func(in, out string) *exec.Cmd {
		if b.piped {
			in, out = "-", "-"
		}
		return exec.Command(program, slices.Concat(args, []string{"-in", in, "-out", b.scheme + out})...)
	}), err
}

func (b bout) duckDB(name string) (harness.Contender, error) {
	return b.contender(name, func(in, out string) *exec.Cmd { return harness.DuckDB(b.script(), in, out) }), nil
}

func (b bout) plainGo(name string) (harness.Contender, error) {
	program, err := b.dir.Build("bench/plain")
	return b.contender(name, func(in, out string) *exec.Cmd { return exec.Command(program, b.job, in, out) }), err
}

func (b bout) gnuSort(name string) (harness.Contender, error) {
	return b.contender(name, func(in, out string) *exec.Cmd {
		return exec.Command("env", "LC_ALL=C", "sort", "--stable", "-t", "\t", "-k1,1", "-S", "256M", "-o", out, in)
	}), nil
}

func (b bout) hadoop(name string) (harness.Contender, error) {
	classPath, err := b.dir.Hadoop()
	return b.contender(name, func(in, out string) *exec.Cmd {
		return exec.Command("java", "-cp", classPath, "HadoopJobs", b.job, in, out)
	}), err
}
