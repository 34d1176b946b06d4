// Job is our side of the SequenceFile benchmark. It takes the arguments of Peer.java, and does the same work.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

type pair = hadoop.Pair[string, string]

func main() {
	var err error
	if args := os.Args[1:]; args[0] == "read" {
		err = read(args[1])
	} else {
		err = write(args[1], args[2], args[3], hadoop.Codec(args[4]))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// read prints the count of records, and the bytes in their keys and values.
func read(path string) error {
	measure := func(t *reduce.Task[struct{}], p pair) error {
		t.Count("bytes", int64(len(p.Key)+len(p.Value)))
		return nil
	}
	counters, err := reduce.Run(context.Background(), reduce.Map(hadoop.Input(hadoop.Text, hadoop.Text, path), measure), output.Null[struct{}]())
	fmt.Println(counters.InputRecords, counters.User["bytes"])
	return err
}

// write stores each line, cut at its first comma into a key and a value.
func write(lines, dir, compression string, codec hadoop.Codec) error {
	cut := func(t *reduce.Task[pair], line string) error {
		key, value, _ := strings.Cut(line, ",")
		t.Emit(pair{Key: key, Value: value})
		return nil
	}
	opts := map[string][]hadoop.Option{"RECORD": {hadoop.CompressRecords(codec)}, "BLOCK": {hadoop.CompressBlocks(codec)}}[compression]
	_, err := reduce.Run(context.Background(), reduce.Map(input.Lines(lines), cut), hadoop.Output(hadoop.Text, hadoop.Text, dir, opts...))
	return err
}
