// Seqfile times reading and writing one large SequenceFile, beside Hadoop's own
// reader and writer. Both sides read the file that Hadoop wrote.
//
//	go run ./seqfile [-run REGEXP] [-rounds N] [-rows N]
package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/bench/internal/inputs"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

var (
	dir    = flag.String("dir", harness.DefaultDir(), "where to keep inputs and results")
	only   = flag.String("run", "none|block", "time the modes that this `regexp` matches")
	rounds = flag.Int("rounds", 3, "how often to run each side")
	rows   = flag.Int("rows", 5_000_000, "how many clicks the file holds")
)

//go:embed Peer.java
var peerSource []byte

type mode struct {
	name, compression string
	codec             hadoop.Codec
}

// Hadoop has zstd only with its native library, which these jars lack.
var modes = []mode{
	{"none", "NONE", ""},
	{"block-snappy", "BLOCK", hadoop.Snappy},
	{"block-lz4", "BLOCK", hadoop.LZ4},
	{"block-zlib", "BLOCK", hadoop.Zlib},
	{"record-snappy", "RECORD", hadoop.Snappy},
	{"record-zlib", "RECORD", hadoop.Zlib},
}

// A side is a program, and where it writes.
type side struct {
	name    string
	command []string
	out     string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(harness.Dir(*dir)); err != nil {
		log.Fatal(err)
	}
}

func run(d harness.Dir) error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	lines, inputErr := d.Input("clicks.csv", inputs.Clicks, *rows, 1)
	job, buildErr := d.Build("bench/seqfile/job")
	classpath, javaErr := d.Java("Peer.java", peerSource)
	if err := errors.Join(inputErr, buildErr, javaErr); err != nil {
		return err
	}
	ours := side{"reducegen", []string{job}, d.Path("seqfile-ours")}
	theirs := side{"Hadoop", []string{"java", "-cp", classpath, "Peer"}, d.Path("seqfile-theirs")}
	defer os.RemoveAll(ours.out)
	defer os.RemoveAll(theirs.out)

	fmt.Println("| Mode | Work | reducegen | Hadoop | Ratio |\n|---|---|---|---|---|")
	for _, m := range modes {
		if !wanted.MatchString(m.name) {
			continue
		}
		if err := race(m, "write", ours.writer(lines, m), theirs.writer(lines, m)); err != nil {
			return err
		}
		fmt.Printf("| | size | %d MB | %d MB | |\n", megabytes(ours.out+"/part-r-00000"), megabytes(theirs.out))
		if err := race(m, "read", ours.reader(theirs.out), theirs.reader(theirs.out)); err != nil {
			return err
		}
	}
	return nil
}

func race(m mode, work string, ours, theirs harness.Contender) error {
	timings, err := harness.Race(*rounds, ours, theirs)
	if err != nil {
		return fmt.Errorf("%s %s: %w", m.name, work, err)
	}
	a, b := timings[0].Wall.Seconds(), timings[1].Wall.Seconds()
	fmt.Printf("| %s | %s | %.2f s | %.2f s | %.1fx |\n", m.name, work, a, b, b/a)
	return nil
}

func (s side) cmd(args ...string) *exec.Cmd {
	return exec.Command(s.command[0], slices.Concat(s.command[1:], args)...)
}

func (s side) writer(lines string, m mode) harness.Contender {
	return harness.Contender{
		Name: s.name,
		Run: func() (harness.Timing, error) {
			if err := os.RemoveAll(s.out); err != nil {
				return harness.Timing{}, err
			}
			return harness.Time(s.cmd("write", lines, s.out, m.compression, string(m.codec)))
		},
		Result: func() (string, error) { return digest(s.out) },
	}
}

func (s side) reader(file string) harness.Contender {
	var totals bytes.Buffer
	return harness.Contender{
		Name: s.name,
		Run: func() (harness.Timing, error) {
			cmd := s.cmd("read", file)
			totals.Reset()
			cmd.Stdout = &totals
			return harness.Time(cmd)
		},
		Result: func() (string, error) { return totals.String(), nil },
	}
}

// digest sums the records of a file, whose bytes differ with the writer.
func digest(path string) (string, error) {
	var sum uint32
	var line []byte
	counters, err := reduce.Run(context.Background(), hadoop.Input(hadoop.Text, hadoop.Text, path), output.Each(func(p hadoop.Pair[string, string]) error {
		line = append(append(append(line[:0], p.Key...), '\n'), p.Value...)
		sum = crc32.Update(sum, crc32.IEEETable, line)
		return nil
	}))
	return fmt.Sprintf("%d records with checksum %08x", counters.InputRecords, sum), err
}

func megabytes(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		log.Fatal(err)
	}
	return info.Size() / 1e6
}
