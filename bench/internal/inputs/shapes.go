package inputs

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Customers writes a row for most of the customers in n lines of Orders, and some who have no order.
func Customers(w *bufio.Writer, r *rand.Rand, n int) {
	w.WriteString("customer,name\n")
	for _, i := range r.Perm(n / 5) {
		fmt.Fprintf(w, "%d,%s %s\n", 1000+(i+n/100)*7, randomText(r, letters, 4+r.IntN(5)), randomText(r, letters, 4+r.IntN(8)))
	}
}

// LongPrefixes writes lines for sorting whose keys share their first hundred bytes.
func LongPrefixes(w *bufio.Writer, r *rand.Rand, n int) {
	const prefix = "https://warehouse.example.com/datasets/production/events/year=2026/month=03/region=europe-west/part-"
	for i := range n {
		fmt.Fprintf(w, "%s%s/%s\t%d\n", prefix, randomText(r, "abcd", 3), randomText(r, alphabet, 10), i)
	}
}

// DistinctWords writes lines of words that never repeat.
func DistinctWords(w *bufio.Writer, r *rand.Rand, n int) {
	for range n {
		fmt.Fprintf(w, "%s %s\n", randomText(r, alphabet, 12), randomText(r, alphabet, 12))
	}
}

// LargeValues writes lines for sorting with values of 100 KB.
func LargeValues(w *bufio.Writer, r *rand.Rand, n int) {
	for range n {
		fmt.Fprintf(w, "%s\t%s\n", randomText(r, alphabet, 10), strings.Repeat(randomText(r, alphabet, 100), 1000))
	}
}

// Readings writes the floating-point measurements of some sensors.
func Readings(w *bufio.Writer, r *rand.Rand, n int) {
	w.WriteString("sensor,value,latitude,longitude\n")
	for range n {
		fmt.Fprintf(w, "%d,%.3f,%.6f,%.6f\n", r.IntN(50_000), 20+r.NormFloat64()*8, r.Float64()*180-90, r.Float64()*360-180)
	}
}

func linesOf(generate Generator, r *rand.Rand, n int) []string {
	var text bytes.Buffer
	w := bufio.NewWriter(&text)
	generate(w, r, n)
	w.Flush()
	return strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
}

// Sorted writes the lines of generate in order, which is ascending for a direction of 1 and descending for -1.
func Sorted(generate Generator, direction int) Generator {
	return func(w *bufio.Writer, r *rand.Rand, n int) {
		lines := linesOf(generate, r, n)
		slices.SortFunc(lines, func(a, b string) int { return direction * strings.Compare(a, b) })
		for _, line := range lines {
			w.WriteString(line + "\n")
		}
	}
}

// WideOrders writes Orders with more columns, to make forty.
func WideOrders(w *bufio.Writer, r *rand.Rand, n int) {
	for row, line := range linesOf(Orders, r, n) {
		for column := range 34 {
			switch {
			case row == 0:
				fmt.Fprintf(w, "extra%d,", column)
			case column%2 == 0:
				fmt.Fprintf(w, "%d,", r.IntN(100_000))
			default:
				w.WriteString(randomText(r, letters, r.IntN(12)) + ",")
			}
		}
		w.WriteString(line + "\n")
	}
}

// QuotedOrders writes Orders with every cell quoted, and a note that holds commas, quotes and line ends.
func QuotedOrders(w *bufio.Writer, r *rand.Rand, n int) {
	notes := []string{`leave at the door, please`, `the ""large"" one`, "two\nlines", `plain`}
	for row, line := range linesOf(Orders, r, n) {
		note := notes[r.IntN(len(notes))]
		if row == 0 {
			note = "note"
		}
		fmt.Fprintf(w, "\"%s\",\"%s\"\n", strings.ReplaceAll(line, ",", `","`), note)
	}
}

// JSONOrders writes Orders as JSON Lines.
func JSONOrders(w *bufio.Writer, r *rand.Rand, n int) {
	for _, line := range linesOf(Orders, r, n)[1:] {
		c := strings.Split(line, ",")
		fmt.Fprintf(w, `{"region":%q,"customer":%s,"day":%q,"sku":%q,"quantity":%s,"cents":%s}`+"\n", c[0], c[1], c[2], c[3], c[4], c[5])
	}
}

// Gzipped compresses what generate writes.
func Gzipped(generate Generator) Generator {
	return compressed(generate, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

// Zstandard is Gzipped for zstd.
func Zstandard(generate Generator) Generator {
	return compressed(generate, func(w io.Writer) io.WriteCloser {
		compressor, _ := zstd.NewWriter(w) // only an option can be wrong
		return compressor
	})
}

func compressed(generate Generator, newCompressor func(io.Writer) io.WriteCloser) Generator {
	return func(w *bufio.Writer, r *rand.Rand, n int) {
		compressor := newCompressor(w)
		plain := bufio.NewWriter(compressor)
		generate(plain, r, n)
		plain.Flush()
		compressor.Close()
	}
}
