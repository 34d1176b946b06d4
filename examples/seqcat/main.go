// Seqcat prints SequenceFiles of standard Writables as "hadoop fs -text" does:
// a line for each record, with its key, a tab and its value.
//
//	seqcat out/part-r-00000
package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"os"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func main() {
	flag.Usage = func() { fmt.Fprintln(os.Stderr, "usage: seqcat FILE|DIR|GLOB...") }
	if flag.Parse(); flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	for _, pattern := range flag.Args() {
		if err := cat(context.Background(), os.Stdout, pattern); err != nil {
			fmt.Fprintln(os.Stderr, "seqcat:", err)
			os.Exit(1)
		}
	}
}

func cat(ctx context.Context, w io.Writer, pattern string) error {
	header, err := hadoop.ReadHeader(ctx, pattern)
	if err != nil {
		return err
	}
	key, value := printers[header.KeyClass], printers[header.ValueClass]
	if key == nil || value == nil {
		return fmt.Errorf("%s holds %.200q and %.200q, and only standard Writables can be printed", pattern, header.KeyClass, header.ValueClass)
	}
	out := bufio.NewWriterSize(w, 64<<10)
	_, err = reduce.Run(ctx, hadoop.Input(key, value, pattern), output.Each(func(p hadoop.Pair[string, string]) error {
		_, err := out.WriteString(p.Key + "\t" + p.Value + "\n")
		return err
	}))
	if flushErr := out.Flush(); err == nil {
		return flushErr
	}
	return err
}
