package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/bench/internal/inputs"
	"github.com/reducegen/reducegen/bench/workloads"
)

// A benchCase is a job on an input.
type benchCase struct {
	name  string
	job   string // an example or one of bench/jobs, and the script of the same name
	input data
	flags []string

	// edits are pairs of old and new text that fit the script to this case.
	edits []string
	// Our -out is the scheme and a path, and the script's OUT has the extension.
	scheme, extension string
	// piped feeds the input to standard input, and takes the result from standard output.
	piped bool
	// versus, if set, is the flags of another run of ours that stands in for the peers.
	versus []string
}

func (c benchCase) script() string {
	return strings.NewReplacer(c.edits...).Replace(workloads.SQL(c.job))
}

func (c benchCase) outName() string { return "out" + cmp.Or(c.extension, ".tsv") }

var (
	words   = generated("words.txt", inputs.Words, 5_000_000)
	clicks  = generated("clicks.csv", inputs.Clicks, 5_000_000)
	orders  = generated("orders.csv", inputs.Orders, 5_000_000)
	records = generated("records.txt", inputs.Records, 10_000_000)

	customersOfOrders = generated("customers.csv", inputs.Customers, 5_000_000)

	budget = []string{"-memory", "256MiB"}

	orderColumns = "cents: 'BIGINT'}"
	salesOutput  = "(FORMAT csv, DELIMITER '\\t', HEADER false, QUOTE '')"
	salesNames   = []string{"count(*), sum(quantity), sum(cents)", "count(*) AS orders, sum(quantity)::BIGINT AS units, sum(cents)::BIGINT AS cents",
		"Z', max", "Z' AS first_day, max", "Z'\n", "Z' AS last_day\n"}
)

var cases = []benchCase{
	{name: "reference/wordcount", job: "wordcount", input: words},
	{name: "reference/sales", job: "sales", input: orders},
	{name: "reference/sessions", job: "sessions", input: clicks},
	{name: "reference/sort", job: "sort", input: records, flags: budget},

	{name: "shape/join", job: "join", input: orders},
	{name: "shape/top 3 of each group", job: "topn", input: orders},
	{name: "shape/dedupe", job: "dedupe", input: orders},
	{name: "shape/two chained stages", job: "chained", input: clicks},
	{name: "shape/six groups", job: "regions", input: orders},
	{name: "shape/floats", job: "floats", input: generated("readings.csv", inputs.Readings, 5_000_000)},
	{name: "shape/all keys distinct", job: "wordcount", input: generated("distinct.txt", inputs.DistinctWords, 3_000_000)},
	{name: "shape/one key has half the rows", job: "sessions", input: generated("hot.csv", inputs.HotClicks, 3_000_000)},
	{name: "shape/long shared prefixes", job: "sort", input: generated("prefixes.txt", inputs.LongPrefixes, 2_000_000), flags: budget},
	{name: "shape/sorted input", job: "sort", input: generated("sorted.txt", inputs.Sorted(inputs.Records, 1), 3_000_000), flags: budget},
	{name: "shape/reversed input", job: "sort", input: generated("reversed.txt", inputs.Sorted(inputs.Records, -1), 3_000_000), flags: budget},
	{
		name: "shape/100 KB values", job: "sort", input: generated("large.txt", inputs.LargeValues, 3000), flags: budget,
		edits: []string{"SET memory_limit = '256MiB';", ""}, // it runs out of memory with the limit
	},
	{name: "shape/3 of 40 columns", job: "regions", input: generated("wide.csv", inputs.WideOrders, 1_500_000)},
	{
		name: "shape/quoted CSV", job: "sales", input: generated("quoted.csv", inputs.QuotedOrders, 3_000_000),
		edits: []string{orderColumns, "cents: 'BIGINT', note: 'VARCHAR'}, quote = '\"', escape = '\"'"},
	},
	{name: "shape/10,000 small files", job: "sales", input: smallFiles},
	{name: "shape/English text", job: "wordcount", input: dictionary},

	{name: "format/gzip in", job: "sales", input: generated("orders.csv.gz", inputs.Gzipped(inputs.Orders), 3_000_000)},
	{name: "format/zstd in", job: "sales", input: generated("orders.csv.zst", inputs.Zstandard(inputs.Orders), 3_000_000)},
	{
		name: "format/JSON Lines in", job: "sales", input: generated("orders.jsonl", inputs.JSONOrders, 3_000_000),
		edits: []string{"read_csv(getenv('IN'), header = true, auto_detect = false,", "read_json(getenv('IN'), format = 'newline_delimited',"},
	},
	{name: "format/gzip out", job: "sales", input: orders, flags: []string{"-compress", "gzip"}, extension: ".tsv.gz"},
	{name: "format/zstd out", job: "sales", input: orders, flags: []string{"-compress", "zstd"}, extension: ".tsv.zst"},
	{name: "format/JSON Lines out", job: "sales", input: orders, scheme: "jsonl:", edits: append([]string{salesOutput, "(FORMAT json)"}, salesNames...)},
	{name: "format/standard input and output", job: "sales", input: orders, piped: true},

	{name: "scale/100 rows", job: "sessions", input: generated("clicks.csv", inputs.Clicks, 100)},
	{name: "scale/wordcount, 2 workers", job: "wordcount", input: words, flags: twoWorkers, versus: oneWorker},
	{name: "scale/sales, 2 workers", job: "sales", input: orders, flags: twoWorkers, versus: oneWorker},
	{name: "scale/sessions, 2 workers", job: "sessions", input: clicks, flags: twoWorkers, versus: oneWorker},
	{name: "scale/sort, 2 workers", job: "sort", input: records, flags: slices.Concat(twoWorkers, budget), versus: slices.Concat(oneWorker, budget)},
	{name: "scale/wordcount, 16 MiB", job: "wordcount", input: words, flags: tight, versus: budget},
	{name: "scale/sales, 16 MiB", job: "sales", input: orders, flags: tight, versus: budget},
	{name: "scale/sessions, 16 MiB", job: "sessions", input: clicks, flags: tight, versus: budget},
	{name: "scale/sort, 16 MiB", job: "sort", input: records, flags: tight, versus: budget},
}

var (
	twoWorkers = []string{"-workers", "2"}
	oneWorker  = []string{"-workers", "1"}
	tight      = []string{"-memory", "16MiB"}
)
