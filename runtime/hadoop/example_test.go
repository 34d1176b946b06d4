package hadoop_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/classes"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func ExampleInput() {
	counts := hadoop.Input(hadoop.Text, hadoop.Long, "testdata/seq/types-text-long.seq")
	_, err := reduce.Run(context.Background(), counts, output.Each(func(p hadoop.Pair[string, int64]) error {
		fmt.Println(p.Key, p.Value)
		return nil
	}))
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// word0 -2
	// word1 -32768
	// word2 0
	// word3 35184372088832
	// word4 2305843009213693952
}

func ExampleOutput() {
	temp, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(temp)
	ctx, dir := context.Background(), filepath.Join(temp, "counts")

	counts := hadoop.Input(hadoop.Text, hadoop.Long, "testdata/seq/types-text-long.seq")
	out := hadoop.Output(hadoop.Text, hadoop.Long, dir, hadoop.CompressBlocks(hadoop.Snappy), hadoop.HashPartition(4))
	counters, err := reduce.Run(ctx, counts, out)
	fmt.Println(counters.OutputRecords, err)

	header, err := hadoop.ReadHeader(ctx, filepath.Join(dir, "part-r-00003"))
	fmt.Println(header.Codec, err)
	// Output:
	// 5 <nil>
	// org.apache.hadoop.io.compress.SnappyCodec <nil>
}

// A Java key class that hashes only its first field.
func ExampleWritable_hash() {
	key := *classes.TextLongWritable
	key.Hash = func(k classes.TextLong) int32 { return hadoop.Text.Hash(k.Text) }

	fmt.Println(key.Hash(classes.TextLong{Text: "é", Number: 7}))
	// Output: -1017
}
