// Spark times the sessions example on Spark beside the same job in Spark SQL, on the same master.
//
//	go run ./spark [-master MASTER] [-rounds N] [-rows N]
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/bench/internal/inputs"
)

var (
	dir    = flag.String("dir", harness.DefaultDir(), "where to keep inputs and results")
	master = flag.String("master", "local-cluster[2,1,1024]", "the Spark master")
	rounds = flag.Int("rounds", 3, "how often to run each contender")
	rows   = flag.Int("rows", 5_000_000, "how many clicks the input has")
)

//go:embed sessions.py
var sessionsInSQL []byte

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(harness.Dir(*dir)); err != nil {
		log.Fatal(err)
	}
}

func run(dir harness.Dir) error {
	in, err := dir.Input("clicks.csv", inputs.Clicks, *rows, 1)
	if err != nil {
		return err
	}
	program, err := dir.Build("examples/sessions")
	if err != nil {
		return err
	}
	script, out := dir.Path("sessions.py"), dir.Path("spark-out")
	if err := errors.Join(os.WriteFile(script, sessionsInSQL, 0o644), os.RemoveAll(out)); err != nil {
		return err
	}
	contender := func(name, program string, args ...string) harness.Contender {
		return harness.Contender{
			Name:   name,
			Run:    func() (harness.Timing, error) { return harness.Time(exec.Command(program, args...)) },
			Result: func() (string, error) { return takeResult(out) },
		}
	}
	timings, err := harness.Race(*rounds,
		contender("reducegen", program, "-in", in, "-out", out, "-spark", *master),
		contender("Spark SQL", "spark-submit", "--master", *master, script, in, out))
	if err != nil {
		return err
	}
	ours, theirs := timings[0].Wall.Seconds(), timings[1].Wall.Seconds()
	fmt.Printf("| Master | reducegen | Spark SQL | Ratio |\n|---|---|---|---|\n| `%s` | %.1f s | %.1f s | %.1fx |\n", *master, ours, theirs, theirs/ours)
	return nil
}

var trailingZeros = regexp.MustCompile(`(\.000|(\.\d*[1-9])0+)Z\t`)

// takeResult is harness.TakeResult, but for the zeros that Spark SQL leaves at the end of a time.
func takeResult(dir string) (string, error) {
	parts, err := filepath.Glob(filepath.Join(dir, "part-*"))
	if err != nil {
		return "", err
	}
	sum := crc32.NewIEEE()
	for _, part := range parts {
		text, err := os.ReadFile(part)
		if err != nil {
			return "", err
		}
		sum.Write(trailingZeros.ReplaceAll(text, []byte("${2}Z\t")))
	}
	return fmt.Sprintf("checksum %08x", sum.Sum32()), os.RemoveAll(dir)
}
