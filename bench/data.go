package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/bench/internal/inputs"
)

// data makes an input if it is not there, and returns its path or its glob.
type data func(harness.Dir) (string, error)

func generated(name string, generate inputs.Generator, rows int) data {
	return func(d harness.Dir) (string, error) { return d.Input(name, generate, rows**times, *seed) }
}

// smallFiles is orders in 10,000 files, each with its header.
func smallFiles(d harness.Dir) (string, error) {
	const files, rowsEach = 10_000, 100
	path, err := d.Input("orders.csv", inputs.Orders, files*rowsEach, *seed)
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	lines, dir := bytes.SplitAfter(text, []byte("\n")), path+".split"
	err = os.MkdirAll(dir, 0o755)
	for i := 0; i < files && err == nil; i++ {
		rows := bytes.Join(lines[1+i*rowsEach:][:rowsEach], nil)
		err = os.WriteFile(fmt.Sprintf("%s/%05d.csv", dir, i), slices.Concat(lines[0], rows), 0o644)
	}
	return dir + "/*.csv", err
}

// dictionary is five copies of Debian's dict-gcide, less the few bytes that DuckDB would not read as text.
func dictionary(d harness.Dir) (string, error) {
	file, err := os.Open("/usr/share/dictd/gcide.dict.dz")
	if err != nil {
		return "", fmt.Errorf("%w; install dict-gcide", err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		return "", err
	}
	text = slices.DeleteFunc(text, func(c byte) bool { return c > '~' || c < ' ' && c != '\n' })
	return d.Input("gcide.txt", func(w *bufio.Writer, _ *rand.Rand, n int) { w.Write(bytes.Repeat(text, n)) }, 5, 0)
}
