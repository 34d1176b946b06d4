package input_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func FuzzCSVAtEverySplitPoint(f *testing.F) {
	for _, rows := range []string{
		"1,2\n3,4", "\"1\n2\",\"3,\"\"4\"\"\"\r\n\r\n,\n\"\",\"\"\n", "\"\n\",\"\n\"\n\",\n\",\"\"\"\n\"\"\"\n",
		"5\" nail,\"x\n\"\n6\" nail,y\r", "1,\"2\n3,4\n", "1,2,3\n",
	} {
		f.Add(rows)
	}
	f.Fuzz(func(t *testing.T, rows string) { agreeAtEverySplitPoint(t, rows[:min(len(rows), 200)]) })
}

func TestRandomCSVAtEverySplitPoint(t *testing.T) {
	cell := rapid.Custom(func(t *rapid.T) string {
		if rapid.Bool().Draw(t, "quoted") {
			return `"` + strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{`""`, ",", "\n", "\r\n", "é", " "}), 0, 4).Draw(t, "parts"), "") + `"`
		}
		return rapid.SampledFrom([]string{"", "a", " b;c"}).Draw(t, "text")
	})
	row := rapid.Custom(func(t *rapid.T) string {
		return cell.Draw(t, "a") + "," + cell.Draw(t, "b") + rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "end")
	})
	for seed := range 40 {
		rows := strings.Join(rapid.SliceOfN(row, 1, 6).Example(seed), "")
		_, err := standardReading(rows)
		require.NoError(t, err)
		agreeAtEverySplitPoint(t, rows)
	}
}

// agreeAtEverySplitPoint checks that blocks and splits of every size give one answer, which is that of encoding/csv if it has one.
func agreeAtEverySplitPoint(t *testing.T, rows string) {
	rows = strings.ToValidUTF8(rows, "?")
	path := save(t, "in.csv", "a,b\n"+rows)
	whole, wholeErr := collect(t.Context(), input.CSV(sample.PairRecord, path))
	if want, err := standardReading(rows); err == nil {
		require.NoError(t, wholeErr)
		require.Len(t, whole, len(want))
		for i, p := range whole {
			require.Equal(t, want[i], []string{edit(p.A, "\r\n", "\n"), edit(p.B, "\r\n", "\n")}) // it drops the CR
		}
	}
	for size := 1; size <= len(rows); size++ {
		in := input.CSV(sample.PairRecord, path, input.BlockSize(size))
		parallel, parallelErr := collect(t.Context(), in, reduce.Workers(3))
		split, splitErr := collect(t.Context(), in, splitAt(size))
		require.Equal(t, fmt.Sprint(wholeErr), fmt.Sprint(splitErr), "at %d", size)
		require.Equal(t, wholeErr == nil, parallelErr == nil, "at %d", size)
		if wholeErr == nil {
			require.Equal(t, whole, parallel, "at %d", size)
			require.Equal(t, whole, split, "at %d", size)
		}
	}
}

// standardReading is what encoding/csv makes of some rows, less the blank ones.
func standardReading(rows string) (records [][]string, err error) {
	if strings.Count(rows, "\r") != strings.Count(rows, "\r\n") {
		return nil, errors.New("to encoding/csv, a CR alone ends no line")
	}
	r := csv.NewReader(strings.NewReader(rows))
	r.FieldsPerRecord = 2
	for {
		start := r.InputOffset()
		record, err := r.Read()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		if strings.Trim(rows[start:r.InputOffset()], ", \t\r\n") != "" {
			records = append(records, record)
		}
	}
}
