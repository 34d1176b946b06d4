// Topn finds the most visited pages of a click log. It shows one stage feeding another.
package main

//go:generate go tool reducegen

import (
	"flag"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/reduce"
)

var n = flag.Int("n", 10, "how many pages to keep")

// A Click is the one column of the log that matters here.
//
//reducegen:record
type Click struct{ URL string }

// A Page has two keys: one to count by, and one to rank by.
//
//reducegen:key ByURL group=URL
//reducegen:key Busiest group=-Clicks order=URL
type Page struct {
	URL    string
	Clicks int64
}

func pageOf(t *reduce.Task[Page], c Click) error {
	t.Emit(Page{c.URL, 1})
	return nil
}

func add(into *Page, from Page) error {
	into.Clicks += from.Clicks
	return nil
}

func busiest(clicks reduce.Stream[Click]) reduce.Stream[Page] {
	pages := reduce.Combine(reduce.Map(clicks, pageOf), PageByURL, add)
	return reduce.Top(pages, PageBusiest, *n)
}

func main() {
	cmd := cli.New(cli.Records(ClickRecord), busiest)
	cmd.Files(PageRecord)
	cmd.Main()
}
