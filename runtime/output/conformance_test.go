package output_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

type (
	pair        = sample.Pair
	destination = reducetest.Destination[pair]
)

func TestFilesConform(t *testing.T) {
	with := func(write format[pair], opts ...output.Option) func(string) reduce.Output[pair] {
		return func(path string) reduce.Output[pair] { return write(sample.PairRecord, path, opts...) }
	}
	for name, c := range map[string]struct {
		output     func(path string) reduce.Output[pair]
		json       bool
		overwrites bool
	}{
		"text":         {output: with(output.Text)},
		"gzip":         {output: with(output.Text, output.Gzip())},
		"csv":          {output: with(output.CSV)},
		"zstd":         {output: with(output.CSV, output.Zstd())},
		"json":         {output: with(output.JSONLines), json: true},
		"replace":      {output: with(output.Text, output.Replace()), overwrites: true},
		"append":       {output: with(output.Text, output.Append()), overwrites: true},
		"single":       {output: with(output.CSV, output.SingleFile())},
		"single again": {output: with(output.CSV, output.SingleFile(), output.Replace()), overwrites: true},
		"split": {output: func(path string) reduce.Output[pair] {
			return output.CSV(sample.PairRecord, path, output.Gzip()).SplitBy("a", func(p pair) string { return p.A })
		}},
		"filter": {output: func(path string) reduce.Output[pair] {
			return output.Filter(output.Text(sample.PairRecord, path), func(pair) bool { return true })
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			reducetest.CheckOutput(t, pairs(12), func() destination {
				path := newPath(t)
				read := func() []pair {
					if _, err := os.Stat(path); err != nil {
						return nil
					}
					if c.json {
						return reducetest.Collect(t, input.JSONLines(sample.PairRecord, path))
					}
					return reducetest.Collect(t, input.CSV(sample.PairRecord, path))
				}
				return destination{Output: func() reduce.Output[pair] { return c.output(path) }, Read: read, Overwrites: c.overwrites}
			})
		})
	}
}

func TestStandardOutputConforms(t *testing.T) {
	reducetest.CheckOutput(t, pairs(12), func() destination {
		var text bytes.Buffer
		return destination{
			Output: func() reduce.Output[pair] { return output.CSV(sample.PairRecord, "-", output.Stdout(&text)) },
			Read: func() []pair {
				return reducetest.Collect(t, input.CSV(sample.PairRecord, "-", input.Stdin(bytes.NewReader(text.Bytes()))))
			},
			Streams: true,
		}
	})
}

func TestEachConforms(t *testing.T) {
	reducetest.CheckOutput(t, pairs(12), func() destination {
		var seen []pair
		each := output.Each(func(p pair) error {
			seen = append(seen, p)
			return nil
		})
		return destination{Output: func() reduce.Output[pair] { return each }, Read: func() []pair { return seen }, Streams: true}
	})
}

func TestNullConforms(t *testing.T) {
	reducetest.CheckOutput(t, pairs(12), func() destination { return destination{Output: output.Null[pair]} })
}
