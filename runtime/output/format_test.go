package output_test

import (
	"compress/gzip"
	"database/sql"
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

type format[T any] = func(*codec.Record[T], string, ...output.Option) *output.Files[T]

func textOf[T any](t testing.TB, as format[T], rec *codec.Record[T], records []T, opts ...output.Option) string {
	var text strings.Builder
	require.NoError(t, write(t, as(rec, "-", append(opts, output.Stdout(&text))...), records...))
	return text.String()
}

// awkward draws strings made of what means something to some reader.
var awkward = rapid.Custom(func(t *rapid.T) string {
	parts := []string{"a", " ", "\t", ",", ";", "|", `"`, "\r", "\n", `\`, `\N`, "\ufeff", "\x00", "é", "NULL", "sep=;", "a longer word"}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 0, 3).Draw(t, "parts"), "")
})

func nullable[V any](values *rapid.Generator[V]) *rapid.Generator[sql.Null[V]] {
	return rapid.OneOf(rapid.Just(sql.Null[V]{}), rapid.Map(values, func(v V) sql.Null[V] { return sql.Null[V]{V: v, Valid: true} }))
}

func scalars(t *rapid.T) sample.Scalars {
	instant := rapid.Custom(func(t *rapid.T) time.Time {
		at := time.Unix(rapid.Int64Range(-6e10, 2e11).Draw(t, "seconds"), rapid.Int64Range(0, 1e9-1).Draw(t, "nanos"))
		return at.In(rapid.SampledFrom([]*time.Location{time.UTC, time.FixedZone("", -12600)}).Draw(t, "zone"))
	})
	double := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{1.234, -12.125, math.Inf(-1), 1e21}))
	home := rapid.Custom(func(t *rapid.T) sample.Address {
		return sample.Address{City: "c" + awkward.Draw(t, "city"), ZipCode: rapid.Ptr(rapid.Int(), true).Draw(t, "zip")}
	})
	return sample.Scalars{
		Text: awkward.Draw(t, "text"), Flag: rapid.Bool().Draw(t, "flag"), Small: rapid.Int8().Draw(t, "small"),
		Large: rapid.Int64().Draw(t, "large"), Unsigned: rapid.Uint64().Draw(t, "unsigned"),
		Single: rapid.Float32().Draw(t, "single"), Double: double.Draw(t, "double"),
		Data: rapid.SampledFrom([][]byte{nil, {}, {0xff, '"'}}).Draw(t, "data"), Hash: rapid.Make[[4]byte]().Draw(t, "hash"),
		At: instant.Draw(t, "at"), Stamp: instant.Draw(t, "stamp").Truncate(time.Millisecond).UTC(),
		Wait: time.Duration(rapid.Int64().Draw(t, "wait")), Addr: rapid.SampledFrom([]netip.Addr{{}, netip.IPv6Loopback()}).Draw(t, "addr"),
		Note: rapid.Ptr(awkward, true).Draw(t, "note"), Until: nullable(instant).Draw(t, "until"), Home: rapid.Ptr(home, true).Draw(t, "home"),
	}
}

func readsBack[T any](t *testing.T, rec *codec.Record[T], record func(*rapid.T) T) {
	t.Run(rec.Name, func(t *testing.T) {
		rapid.Check(t, func(rt *rapid.T) {
			records := rapid.SliceOfN(rapid.Custom(record), 1, 4).Draw(rt, "records")
			stdin := func(as format[T], opts ...output.Option) input.Option {
				return input.Stdin(strings.NewReader(textOf(t, as, rec, records, opts...)))
			}
			require.Equal(rt, records, reducetest.Collect(t, input.CSV(rec, "-", stdin(output.Text), input.NoHeader())))
			require.Equal(rt, records, reducetest.Collect(t, input.CSV(rec, "-", stdin(output.CSV))))
			require.Equal(rt, records, reducetest.Collect(t, input.CSV(rec, "-", stdin(output.CSV, output.Separator(";")), input.Separator(";"))))
			require.Equal(rt, records, reducetest.Collect(t, input.JSONLines(rec, "-", stdin(output.JSONLines))))
		})
	})
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	readsBack(t, sample.ScalarsRecord, scalars)
	readsBack(t, sample.WordRecord, func(t *rapid.T) sample.Word { return sample.Word{Word: awkward.Draw(t, "word")} })
	readsBack(t, sample.PairRecord, func(t *rapid.T) pair { return pair{A: awkward.Draw(t, "a"), B: awkward.Draw(t, "b")} })
	readsBack(t, sample.MaybeRecord, func(t *rapid.T) sample.Maybe {
		name := nullable(awkward).Draw(t, "name")
		return sample.Maybe{
			Note: rapid.Ptr(awkward, true).Draw(t, "note"), Name: sql.NullString{String: name.V, Valid: name.Valid},
			Count: rapid.Ptr(rapid.Int(), true).Draw(t, "count"),
		}
	})
}

func TestTheStandardLibraryReadsWhatIsWritten(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		p := pair{A: awkward.Draw(rt, "a"), B: awkward.Draw(rt, "b")}
		var object map[string]string
		require.NoError(rt, json.Unmarshal([]byte(textOf(t, output.JSONLines, sample.PairRecord, []pair{p})), &object))
		require.Equal(rt, map[string]string{"a": p.A, "b": p.B}, object)

		rows, err := csv.NewReader(strings.NewReader(textOf(t, output.CSV, sample.PairRecord, []pair{p}))).ReadAll()
		require.NoError(rt, err)
		withoutCR := strings.NewReplacer("\r\n", "\n").Replace
		require.Equal(rt, [][]string{{"a", "b"}, {withoutCR(p.A), withoutCR(p.B)}}, rows)
	})
}

func TestQuotesOnlyWhereNeeded(t *testing.T) {
	assert.Equal(t, "a,b\t c \n\"x\ty\"\t\"5\"\"\"\n\t\\N\n\"\"\t\n",
		textOf(t, output.Text, sample.PairRecord, []pair{{A: "a,b", B: " c "}, {A: "x\ty", B: `5"`}, {B: `\N`}, {}}))
	assert.Equal(t, "note,name,count\n\\N,,\n\"\",,\n\"\\N\",,0\n",
		textOf(t, output.CSV, sample.MaybeRecord, []sample.Maybe{{}, {Note: new("")}, {Note: new(`\N`), Count: new(0)}}))
}

func TestNestedJSON(t *testing.T) {
	doc := sample.Document{
		ID: 1, Tags: []string{}, Scores: map[string]float64{"b": 2, "a": math.NaN()}, ByYear: map[int][]sample.Address{-1: {{City: "Oslo"}}},
		Raw: json.RawMessage("{\n\"k\": 1}"), Private: "p",
	}
	assert.Equal(t, `{"_id":1,"tags":[],"scores":{"a":"NaN","b":2},"by_year":{"-1":[{"city":"Oslo","zip_code":null}]},"corner":[0,0],"raw":{"k":1},"parent":null}`+"\n",
		textOf(t, output.JSONLines, sample.DocumentRecord, []sample.Document{doc}))
}

func TestSpreadsheet(t *testing.T) {
	assert.Equal(t, "\ufeffitem,price\n'=A1+1,-1.5\n' @SUM(A:A),0\n\"=\"\"007\"\"\",0\n\"=\"\"3/4\"\"\",0\nplain 1,0\n",
		textOf(t, output.CSV, sample.PriceRecord, []sample.Price{
			{Item: "=A1+1", Price: -1.5}, {Item: " @SUM(A:A)"}, {Item: "007"}, {Item: "3/4"}, {Item: "plain 1"},
		}, output.Spreadsheet()))
}

func TestValuesThatHaveNoSpelling(t *testing.T) {
	discard := output.Stdout(io.Discard)
	assert.ErrorContains(t, write(t, output.CSV(sample.PairRecord, "-", discard), pair{B: "caf\xe9"}), `column "b": "caf\xe9" is not UTF-8`)
	assert.ErrorContains(t, write(t, output.JSONLines(sample.ClickRecord, "-", discard), sample.Click{At: time.Unix(1e12, 0)}), `field "time": the year 33658`)
}

// The files in testdata/hadoop were written by the TextOutputFormat of Hadoop 3.4.2.
func TestUnquotedIsHadoopsText(t *testing.T) {
	check := func(name, got string) {
		want, err := os.ReadFile("testdata/hadoop/" + name)
		require.NoError(t, err)
		assert.Equal(t, string(want), got, name)
	}
	plain := []pair{{A: "a", B: "1"}, {A: "é", B: "-2"}, {B: "b"}, {A: "a"}, {A: "tab\tin key", B: "newline\nin value"}}
	check("plain.txt", textOf(t, output.Text, sample.PairRecord, plain, output.Unquoted()))
	check("separator.txt", textOf(t, output.Text, sample.PairRecord, plain, output.Unquoted(), output.Separator(" → ")))
	check("null-value.txt", textOf(t, output.Text, sample.WordRecord, []sample.Word{{Word: "a"}, {Word: "b"}, {}}, output.Unquoted()))

	unzipped, err := gzip.NewReader(strings.NewReader(textOf(t, output.Text, sample.PairRecord, plain, output.Unquoted(), output.Gzip())))
	require.NoError(t, err)
	text, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	check("plain.txt", string(text))

	var types string
	line := func(format func(w *codec.RowWriter)) {
		form := &codec.Form[int]{Fields: make([]codec.Field, 2), Format: func(w *codec.RowWriter, _ *int) { format(w) }}
		types += textOf(t, output.Text, &codec.Record[int]{Text: form}, []int{0}, output.Unquoted())
	}
	line(func(w *codec.RowWriter) { w.Bool(true); w.Int(-1) })
	line(func(w *codec.RowWriter) { w.Float32(0.1); w.Float32(1e10) })
	for _, f := range [][2]float64{{1, math.Copysign(0, -1)}, {9999999, 1e7}, {0.001, 1e-4}, {math.NaN(), math.Inf(-1)}} {
		line(func(w *codec.RowWriter) { w.Float64(f[0]); w.Float64(f[1]) })
	}
	line(func(w *codec.RowWriter) { w.Bytes([]byte{0, 0xff, 'a'}); w.String("a\xff") })
	check("types.txt", types)
}
