package output_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
)

// benchmark times the formatting of one record.
func benchmark[T any](b *testing.B, out *output.Files[T], record func(*rand.Rand) T) {
	var records [4096]T
	random := rand.New(rand.NewPCG(1, 2))
	for i := range records {
		records[i] = record(random)
	}
	w, err := out.Open(b.Context(), nil, 0, 0)
	require.NoError(b, err)
	buffer := w.(plan.Buffered[T]).NewBuffer()
	for i := 0; b.Loop(); i++ {
		if size, _ := buffer.Add(&records[i%len(records)]); size >= plan.BufferSize {
			require.NoError(b, buffer.Seal())
			_, err := buffer.Flush()
			require.NoError(b, err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	discard := output.Stdout(io.Discard)
	click := func(r *rand.Rand) sample.Click {
		return sample.Click{
			User: fmt.Sprintf("user-%016x", r.Uint64()), At: time.UnixMilli(1.77e12 + r.Int64N(1e9)).UTC(),
			EntryURL: fmt.Sprint("/shop/items/", r.IntN(5e4)), Bytes: r.IntN(9e4),
		}
	}
	order := func(r *rand.Rand) sample.Order {
		day := time.Date(2025, 1, 1+r.IntN(700), 0, 0, 0, 0, time.UTC)
		return sample.Order{Region: "us-west", Customer: r.Int64N(5e6), Day: day, Quantity: r.IntN(30), Cents: r.Int64N(2e5)}
	}
	price := func(r *rand.Rand) sample.Price { return sample.Price{Item: "pen", Price: float64(r.IntN(1e5)) / 100} }
	prose := func(r *rand.Rand) sample.Pair {
		return sample.Pair{A: fmt.Sprint("Zoë Müller ", r.Int()), B: fmt.Sprintf(`She said "it is %d", and left the room at once.`, r.Int())}
	}
	b.Run("orders", func(b *testing.B) { benchmark(b, output.Text(sample.OrderRecord, "-", discard), order) })
	b.Run("clicks", func(b *testing.B) { benchmark(b, output.Text(sample.ClickRecord, "-", discard), click) })
	b.Run("prices", func(b *testing.B) { benchmark(b, output.Text(sample.PriceRecord, "-", discard), price) })
	b.Run("quoted", func(b *testing.B) { benchmark(b, output.CSV(sample.PairRecord, "-", discard), prose) })
	b.Run("json", func(b *testing.B) { benchmark(b, output.JSONLines(sample.ClickRecord, "-", discard), click) })
	b.Run("gzip", func(b *testing.B) { benchmark(b, output.Text(sample.ClickRecord, "-", discard, output.Gzip()), click) })
	b.Run("zstd", func(b *testing.B) { benchmark(b, output.Text(sample.ClickRecord, "-", discard, output.Zstd()), click) })
}
