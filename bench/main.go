// Bench times reducegen beside each installed peer, file in to files out, and checks every result.
//
//	go run . [-run REGEXP] [-rounds N] [-chart FILE]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/reducegen/reducegen/bench/internal/harness"
)

var (
	dir    = flag.String("dir", harness.DefaultDir(), "where to keep inputs and results")
	only   = flag.String("run", "^reference/", "time the cases that this `regexp` matches: reference/, shape/, format/ or scale/, and a name")
	peers  = flag.String("peers", ".", "time the peers that this `regexp` matches")
	rounds = flag.Int("rounds", 5, "how often to run each contender; slow peers run once")
	seed   = flag.Uint64("seed", 1, "the seed of the inputs")
	times  = flag.Int("times", 1, "make the inputs this many times their usual size")
	chart  = flag.String("chart", "", "draw the results in this SVG `file`")
)

// A result is the timings of one case, of which the first is ours.
type result struct {
	name       string
	contenders []harness.Contender
	timings    []harness.Timing
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	wantedPeer, err := regexp.Compile(*peers)
	if err != nil {
		return err
	}
	fmt.Println("| Case | reducegen | Peer | Its cost | Ratio |\n|---|---|---|---|---|")
	var results []result
	for _, c := range cases {
		if !wanted.MatchString(c.name) {
			continue
		}
		r := result{name: c.name}
		if r.contenders, err = c.contenders(harness.Dir(*dir), wantedPeer); err == nil {
			r.timings, err = harness.Race(*rounds, r.contenders...)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		r.print()
		results = append(results, r)
	}
	if *chart == "" {
		return nil
	}
	return os.WriteFile(*chart, []byte(draw(results)), 0o644)
}

func (r result) print() {
	cost := func(t harness.Timing) string {
		return fmt.Sprintf("%.3g s, %d MiB", t.Wall.Seconds(), t.PeakMemory>>20)
	}
	row := []string{r.name, cost(r.timings[0])}
	if len(r.timings) == 1 {
		fmt.Printf("| %s | | | |\n", strings.Join(row, " | "))
	}
	for i, t := range r.timings[1:] {
		fmt.Printf("| %s | %s | %s | %.1fx |\n", strings.Join(row, " | "), r.contenders[i+1].Name, cost(t), float64(t.Wall)/float64(r.timings[0].Wall))
		row = []string{"", ""}
	}
}
