package output_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

//go:generate go tool reducegen

//reducegen:record
type Sale struct {
	Day   string
	Item  string
	Cents int
}

func run(out reduce.Output[Sale]) {
	sales := []Sale{{"2026-03-01", "Desk, oak", 129950}, {"2026-03-02", "Pen", 450}}
	if _, err := reduce.Run(context.Background(), input.Seq(slices.Values(sales)), out); err != nil {
		fmt.Println(err)
	}
}

func ExampleCSV() {
	run(output.CSV(SaleRecord, "-"))
	// Output:
	// day,item,cents
	// 2026-03-01,"Desk, oak",129950
	// 2026-03-02,Pen,450
}

func ExampleFilter() {
	run(output.Filter(output.JSONLines(SaleRecord, "-"), func(s Sale) bool { return s.Cents < 1000 }))
	// Output: {"day":"2026-03-02","item":"Pen","cents":450}
}

func ExampleEach() {
	run(output.Each(func(s Sale) error {
		_, err := fmt.Println(s.Item)
		return err
	}))
	// Output:
	// Desk, oak
	// Pen
}

func ExampleFiles_SplitBy() {
	dir, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(dir)

	out := output.CSV(SaleRecord, filepath.Join(dir, "sales"), output.Gzip(), output.Replace())
	run(out.SplitBy("day", func(s Sale) string { return s.Day }))

	fmt.Println(fs.Glob(os.DirFS(dir), "*/*/*"))
	// Output: [sales/day=2026-03-01/part-r-00000.csv.gz sales/day=2026-03-02/part-r-00000.csv.gz] <nil>
}
