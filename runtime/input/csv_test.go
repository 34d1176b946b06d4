package input_test

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/reduce"
)

const (
	header = "region,customer,day,quantity,cents\n"
	rows   = "Zürich,1007,2026-03-14,2,2598\napac,21,2025-11-20,1,-450\n"
	clean  = header + rows
)

var orders = []sample.Order{
	{Region: "Zürich", Customer: 1007, Day: time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC), Quantity: 2, Cents: 2598},
	{Region: "apac", Customer: 21, Day: time.Date(2025, 11, 20, 0, 0, 0, 0, time.UTC), Quantity: 1, Cents: -450},
}

func edit(text string, oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(text) }

func encode(t *testing.T, enc encoding.Encoding, text string) string {
	encoded, err := enc.NewEncoder().String(text)
	require.NoError(t, err)
	return encoded
}

func TestHoweverItWasSaved(t *testing.T) {
	quoteAll := `"` + strings.TrimSuffix(edit(clean, ",", `","`, "\n", "\"\n\""), `"`)
	for name, c := range map[string]struct {
		text string
		opts []input.Option
	}{
		"clean":              {text: clean},
		"semicolons":         {text: edit(clean, ",", ";")},
		"tabs":               {text: edit(clean, ",", "\t")},
		"bars":               {text: edit(clean, ",", "|")},
		"CRLF":               {text: edit(clean, "\n", "\r\n")},
		"CR":                 {text: edit(clean, "\n", "\r")},
		"mixed line ends":    {text: edit(clean, "cents\n", "cents\r", "2598\n", "2598\r\n")},
		"no last line end":   {text: strings.TrimSpace(clean)},
		"byte-order mark":    {text: "\ufeff" + quoteAll},
		"UTF-16":             {text: encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), edit(clean, ",", "\t", "\n", "\r\n"))},
		"UTF-16, big-endian": {text: encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), clean)},
		"sep= line":          {text: "sep=~\r\n" + edit(clean, ",", "~")},
		"blank rows":         {text: "\n" + edit(clean, "\n", "\n\n,,,,\n \t\n,\n")},
		"quoted blank rows":  {text: quoteAll + `"","","","",""` + "\n"},
		"titles":             {text: "Orders; by region,,,,\nPrinted 14 March, \"draft\n,,,,\n" + clean},
		"other columns":      {text: "cents,note,day,quantity,,region,customer\n2598,\"a,\nb\",2026-03-14,2,,Zürich,1007\n-450,5\" nail,2025-11-20,1,,apac,21\n"},
		"case and spacing":   {text: " REGION ,Cus-tomer,D_a_y,Quantity,\"Cents \"\n" + rows},
		"padding":            {text: edit(quoteAll, ",", ", ")},
		"ends in separators": {text: edit(clean, "\n", ",\n")},
		"only the rows do":   {text: header + edit(rows, "\n", ",\n")},
		"only the header":    {text: edit(header, "\n", ",\n") + rows},
		"spreadsheet values": {text: edit(clean, "1007", `"1,007"`, ",2,", ", 2.0 ,", "2598", "2.598E+03", "-450", "(450)", "2026-03-14", "14 Mar 2026", "2025-11-20", "11/20/2025 0:00")},
		"continental values": {text: edit(clean, ",", ";", "1007", "1.007", "2598", "2.598,00", "-450", "450-", "2026-03-14", "14.03.2026")},
		"no header":          {edit(rows, ",", ";"), []input.Option{input.NoHeader()}},
		"named separator":    {edit(clean, ",", "\x01"), []input.Option{input.Separator("\x01")}},
		"named encoding":     {encode(t, charmap.Windows1252, clean), []input.Option{input.Encoding("latin1")}},
		"a mark overrules":   {"\ufeff" + clean, []input.Option{input.Encoding("latin1")}},
		"named decimal mark": {edit(clean, ",2,", `,"2,000",`), []input.Option{input.DecimalComma()}},
	} {
		t.Run(name, func(t *testing.T) {
			path := save(t, "in.csv", c.text)
			for _, run := range []reduce.Option{reduce.Workers(2), splitAt(1)} {
				got, err := collect(t.Context(), input.CSV(sample.OrderRecord, path, c.opts...), run)
				require.NoError(t, err)
				assert.Equal(t, orders, got)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]struct {
		text string
		opts []input.Option
	}{
		`in.csv:1: the file is empty`: {text: ""},
		`in.csv:1: no header names the columns ["region" "customer" "day" "quantity" "cents"]`:     {text: rows},
		`in.csv:2: the header "region,customer,day,quantity,price" has no column "cents"`:          {text: "Orders\n" + edit(clean, "cents", "price")},
		`in.csv:1: columns 5 and 6 could both be "cents"`:                                          {text: edit(header, "\n", ",cents\n")},
		`in.csv:1: "Zürich,1007,2026-03-14,2,2598" reads as a record, but lies above the header`:   {text: rows + clean},
		`in.csv:1: "\x1f\x8b\b\x00" is not UTF-8 text`:                                             {text: "\x1f\x8b\x08\x00"},
		`in.csv:2: column "region": "Z\xfcrich" is not UTF-8; name the file's encoding`:            {text: edit(clean, "ü", "\xfc")},
		`in.csv:2: column "cents": "25,98" is not an integer`:                                      {text: edit(clean, "2598", `"25,98"`)},
		`in.csv:2: column "cents": "2,598" may have a thousands mark or a decimal mark; say which`: {text: edit(clean, ",", ";", "2598", "2,598")},
		`in.csv:3: column "cents": an integer is needed, but the cell is blank; make the field a`:  {text: edit(clean, "-450", "")},
		`in.csv:3: column "day": "03/04/2026" may have the day or the month first; give the field`: {text: edit(clean, "2025-11-20", "03/04/2026")},
		`in.csv:3: "a,pac,21,2025-11-20,1,-450" has 6 columns where the header has 5; a cell that`: {text: edit(clean, "apac", "a,pac")},
		`in.csv:3: "apac,21,2025-11-20,1" has 4 columns where the header has 5`:                    {text: edit(clean, ",-450", "")},
		`in.csv:3: text follows the quote that closes a cell`:                                      {text: edit(clean, "apac", `"a"pac`)},
		`in.csv:2: a quote opens a cell and is not closed`:                                         {text: edit(clean, "Zü", `"Zü`)},
		`in.csv:4: column "customer": "customer" is not an integer`:                                {text: clean + clean},
		`in.csv:1: no tab, comma, semicolon or bar cuts the first record into 5 columns`:           {"a,b\n", []input.Option{input.NoHeader()}},
		`in.csv:1: the separator may be ',' or ';'`:                                                {"a;1,1;1,1;1,1;1,1\n", []input.Option{input.NoHeader()}},
		`input.Separator: "::" is not one ASCII character`:                                         {clean, []input.Option{input.Separator("::")}},
		`input.Encoding: "klingon" is not known`:                                                   {clean, []input.Option{input.Encoding("klingon")}},
		`input.MaxRecord: the limit must be`:                                                       {clean, []input.Option{input.MaxRecord(0)}},
	} {
		_, err := readCSV(t, sample.OrderRecord, c.text, c.opts...)
		assert.ErrorContains(t, err, want)
	}
}

func TestStringsAreNotAltered(t *testing.T) {
	got, err := readCSV(t, sample.PairRecord, "a,b\n x ,NULL\n\"\r\n\",\\N\n5\" nail,\"\"\"\"\n\"\",\n")
	require.NoError(t, err)
	assert.Equal(t, []sample.Pair{{A: " x ", B: "NULL"}, {A: "\r\n", B: `\N`}, {A: `5" nail`, B: `"`}, {}}, got)
}

func TestAHeaderAloneIsNoRecords(t *testing.T) {
	for _, text := range []string{header, strings.TrimSpace(header), header + "\n,,,,"} {
		got, err := readCSV(t, sample.OrderRecord, text)
		require.NoError(t, err)
		assert.Empty(t, got)
	}
}

func TestADecimalCommaAnywhereNearTheTopCastsDoubtOnPoints(t *testing.T) {
	got, err := readCSV(t, sample.PriceRecord, "item;price\na;1.234\nb;0.5\n")
	require.NoError(t, err)
	assert.Equal(t, []sample.Price{{Item: "a", Price: 1.234}, {Item: "b", Price: 0.5}}, got)

	_, err = readCSV(t, sample.PriceRecord, "item\tprice\na\t1.234\nb\t0,5\n")
	assert.ErrorContains(t, err, `in.csv:2: column "price": "1.234" may have a thousands mark`)
}

func TestZone(t *testing.T) {
	zone := time.FixedZone("", 3600)
	got, err := readCSV(t, sample.OrderRecord, edit(clean, "2025-11-20", "2025-11-20T00:00:00Z"), input.Zone(zone))
	require.NoError(t, err)
	assert.Equal(t, orders[0].Day.Add(-time.Hour), got[0].Day.UTC())
	assert.Equal(t, orders[1].Day, got[1].Day)
}

func TestLineNumbersAreTrueHoweverTheFileIsCut(t *testing.T) {
	text, line := "\ufeffA title\r\nitem,price\r", 3
	var want []reject
	for i := range 60 {
		if i%7 == 3 {
			want = append(want, reject{fmt.Sprint(line), `column "price": "free" is not a number`, "\"two\nlines\",free"})
			text, line = text+want[0].Text+"\r\n", line+2
		}
		text, line = text+"\"a\r\nb\rc\",1"+[]string{"\n\n", "\r\r", "\r\n\n"}[i%3], line+4
	}
	path := save(t, "in.csv", text)
	for size := 1; size < len(text); size += 1 + size/8 {
		for _, run := range []reduce.Option{reduce.Workers(3), splitAt(size)} {
			good, rejects := skipping(t, input.CSV(sample.PriceRecord, path, input.BlockSize(size)), run)
			require.Len(t, good, 60)
			require.ElementsMatch(t, want, rejects)
		}
	}
}

func TestAnOpenQuoteIsNeverSkipped(t *testing.T) {
	in := input.CSV(sample.PairRecord, save(t, "in.csv", "a,b\n\"1,2\n3,4\n\"5\",6\n"))
	_, err := collect(t.Context(), in, reduce.SkipBad(10, save(t, "rejects", "")))
	assert.ErrorContains(t, err, "in.csv:2: a quote opens a cell")
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), 1+len(p)/len(e))), nil
}

func TestALongRecordIsRefusedAtTheLimit(t *testing.T) {
	long := strings.Repeat("x", 1<<20)
	got, err := readCSV(t, sample.PairRecord, "a,b\n1,"+long+"\r\n2,3\n", input.MaxRecord(len(long)+2))
	require.NoError(t, err)
	assert.Equal(t, []sample.Pair{{A: "1", B: long}, {A: "2", B: "3"}}, got)

	for want, text := range map[string]io.Reader{
		"standard input:1: ": endless("x"),
		"standard input:3: ": io.MultiReader(strings.NewReader("a,b\n1,2\n3,\""), endless("4,5\n")),
	} {
		_, err = collect(t.Context(), input.CSV(sample.PairRecord, "-", input.Stdin(text), input.MaxRecord(1<<20)))
		assert.ErrorContains(t, err, want+"the record is longer than 1048576 bytes")
	}
}
