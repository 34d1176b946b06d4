package input_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// benchmark times one worker reading a file of generated rows.
func benchmark[T any](b *testing.B, read func(path string) reduce.Stream[T], header string, row func(*rand.Rand) string) {
	var text strings.Builder
	text.WriteString(header)
	for random := rand.New(rand.NewPCG(1, 2)); text.Len() < 16<<20; {
		text.WriteString(row(random) + "\n")
	}
	path := filepath.Join(b.TempDir(), "rows")
	require.NoError(b, os.WriteFile(path, []byte(text.String()), 0o666))
	b.SetBytes(int64(text.Len()))
	var rows int64
	for b.Loop() {
		counters, err := reduce.Run(b.Context(), read(path), output.Null[T](), reduce.Workers(1))
		require.NoError(b, err)
		rows += counters.InputRecords
	}
	b.ReportMetric(float64(b.Elapsed())/float64(rows), "ns/row")
}

func orderRow(format string) func(*rand.Rand) string {
	regions := []string{"apac", "us-west", "emea-north", "latam"}
	return func(r *rand.Rand) string {
		day := time.Date(2025, 1, 1+r.IntN(700), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		return fmt.Sprintf(format, regions[r.IntN(4)], r.IntN(5e6), day, r.IntN(5e4), 1+r.IntN(9), r.IntN(5e4))
	}
}

func BenchmarkRead(b *testing.B) {
	const header, plain = "region,customer,day,sku,quantity,cents", "%s,%d,%s,SKU-%d,%d,%d"
	orders := func(path string) reduce.Stream[sample.Order] { return input.CSV(sample.OrderRecord, path) }
	b.Run("plain", func(b *testing.B) { benchmark(b, orders, header+"\n", orderRow(plain)) })
	b.Run("crlf", func(b *testing.B) { benchmark(b, orders, header+"\n", orderRow(plain+"\r")) })
	b.Run("quoted", func(b *testing.B) {
		benchmark(b, orders, header+"\n", orderRow(`"%s","%d","%s","a ""SKU"", %d","%d","%d"`))
	})
	b.Run("wide", func(b *testing.B) {
		benchmark(b, orders, header+strings.Repeat(",other", 34)+"\n", orderRow(plain+strings.Repeat(",%[4]d,%[1]s", 17)))
	})
	b.Run("times", func(b *testing.B) {
		clicks := func(path string) reduce.Stream[sample.Click] { return input.CSV(sample.ClickRecord, path) }
		benchmark(b, clicks, "user,time,entry_url,bytes\n", func(r *rand.Rand) string {
			at := time.UnixMilli(1.77e12 + r.Int64N(1e9)).UTC().Format("2006-01-02T15:04:05.000Z")
			return fmt.Sprintf("user-%016x,%s,/shop/items/%d,%d", r.Uint64(), at, r.IntN(5e4), r.IntN(9e4))
		})
	})
	for name, format := range map[string]string{"prices": "x,%.2f", "floats": "x,%v"} {
		b.Run(name, func(b *testing.B) {
			prices := func(path string) reduce.Stream[sample.Price] { return input.CSV(sample.PriceRecord, path) }
			benchmark(b, prices, "item,price\n", func(r *rand.Rand) string { return fmt.Sprintf(format, r.NormFloat64()*300) })
		})
	}
	b.Run("json", func(b *testing.B) {
		orders := func(path string) reduce.Stream[sample.Order] { return input.JSONLines(sample.OrderRecord, path) }
		benchmark(b, orders, "", orderRow(`{"region":"%s","customer":%d,"day":"%s","sku":"SKU-%d","quantity":%d,"cents":%d}`))
	})
	b.Run("lines", func(b *testing.B) {
		benchmark(b, func(path string) reduce.Stream[string] { return input.Lines(path) }, "", orderRow(plain))
	})
}
