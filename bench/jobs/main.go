// Jobs holds the benchmark jobs that are not examples. Its first argument names one.
package main

//go:generate go tool reducegen

import (
	"flag"
	"log"
	"os"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/reduce"
)

var customers = flag.String("customers", "", "the `file` that join looks names up in")

func main() {
	jobs := map[string]func(){
		"join":    command(SaleRecord, join, NamedSaleRecord),
		"topn":    command(PriceRecord, topThree, PriceRecord),
		"dedupe":  command(OfferRecord, dedupe, OfferRecord),
		"chained": command(HitRecord, histogram, BucketRecord),
		"regions": command(RegionalSaleRecord, regions, RegionRecord),
		"floats":  command(ReadingRecord, extremes, ExtremesRecord),
	}
	if len(os.Args) < 2 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: jobs join|topn|dedupe|chained|regions|floats FLAGS")
	}
	job := jobs[os.Args[1]]
	os.Args = os.Args[1:]
	job()
}

func command[T, O any](in *codec.Record[T], job func(reduce.Stream[T]) reduce.Stream[O], out *codec.Record[O]) func() {
	cmd := cli.New(cli.Records(in), job)
	cmd.Files(out)
	return cmd.Main
}
