// Db times each database as an output and as an input, on throw-away servers
// that have their makers' settings, and checks every result.
//
//	go run ./db [-run REGEXP] [-peers REGEXP] [-rounds N] [-rows N]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/bench/internal/inputs"
)

var (
	dir    = flag.String("dir", harness.DefaultDir(), "where to keep inputs and results")
	only   = flag.String("run", ".", "time the cases that this `regexp` matches, such as postgres/job or /load$")
	peers  = flag.String("peers", ".", "time the peers that this `regexp` matches")
	rounds = flag.Int("rounds", 3, "how often to run each contender; slow peers run once")
	rows   = flag.Int("rows", 5_000_000, "how many orders there are; the table gets a fifth as many rows")
)

// A benchCase returns its contenders, of which the first is ours.
type benchCase struct {
	name       string
	contenders func(*site) ([]harness.Contender, error)
}

var cases = []benchCase{
	{"job", func(s *site) ([]harness.Contender, error) { return jobs(s, s.drop) }},
	{"job-existing", func(s *site) ([]harness.Contender, error) { return jobs(s, s.create) }},
	{"load", func(s *site) ([]harness.Contender, error) { return loads(s, s.drop) }},
	{"load-existing", func(s *site) ([]harness.Contender, error) { return loads(s, s.create) }},
	{"read", reads},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	path, err := filepath.Abs(*dir)
	if err == nil {
		err = run(harness.Dir(path))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(d harness.Dir) error {
	wanted, caseErr := regexp.Compile(*only)
	wantedPeer, peerErr := regexp.Compile(*peers)
	orders, inputErr := d.Input("orders.csv", inputs.Orders, *rows, 1)
	sales, buildErr := d.Build("examples/sales")
	if err := errors.Join(caseErr, peerErr, inputErr, buildErr); err != nil {
		return err
	}
	fmt.Println("| Case | reducegen | Peer | Its time | Ratio |\n|---|---|---|---|---|")
	for _, sys := range systems {
		chosen := slices.DeleteFunc(slices.Clone(cases), func(c benchCase) bool { return !wanted.MatchString(sys.name + "/" + c.name) })
		if len(chosen) == 0 {
			continue
		}
		s := &site{system: sys, dir: d, orders: orders, sales: sales}
		err := s.start()
		for i := 0; i < len(chosen) && err == nil; i++ {
			err = chosen[i].race(s, wantedPeer)
		}
		if err := errors.Join(err, s.stop()); err != nil {
			return fmt.Errorf("%s: %w", sys.name, err)
		}
	}
	return nil
}

func (c benchCase) race(s *site, wanted *regexp.Regexp) error {
	all, err := c.contenders(s)
	if err != nil {
		return err
	}
	rivals := slices.DeleteFunc(all[1:], func(peer harness.Contender) bool { return !wanted.MatchString(peer.Name) })
	timings, err := harness.Race(*rounds, all[:1+len(rivals)]...)
	if err != nil {
		return err
	}
	ours := timings[0].Wall.Seconds()
	row := fmt.Sprintf("| %s/%s | %.2f s ", s.name, c.name, ours)
	if len(rivals) == 0 {
		fmt.Println(row + "| | | |")
	}
	for i, peer := range rivals {
		theirs := timings[1+i].Wall.Seconds()
		fmt.Printf("%s| %s | %.2f s | %.1fx |\n", row, peer.Name, theirs, theirs/ours)
		row = "| | "
	}
	return nil
}
