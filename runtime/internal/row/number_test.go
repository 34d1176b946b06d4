package row_test

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

const twoReadings = "may have a thousands mark or a decimal mark"

func TestNumbersAsPeopleWriteThem(t *testing.T) {
	for _, c := range []struct {
		dialect        row.Dialect
		cell           string
		integer, float string // the value, or part of the error
	}{
		{plain, "007", "7", "7"},
		{plain, " 12 ", "12", "12"},
		{plain, `"-12"`, "-12", "-12"},
		{plain, "+12", "12", "12"},
		{plain, "\u221212", "-12", "-12"},
		{plain, "(1,200.00)", "-1200", "-1200"},
		{plain, "12-", "-12", "-12"},
		{plain, "(-12)", "is not an integer", "is not a number"},
		{plain, "-12-", "is not an integer", "is not a number"},
		{plain, "12.0", "12", "12"},
		{plain, "12.", "12", "12"},
		{plain, "12.000", "12", "12"},
		{plain, "1.2E+3", "1200", "1200"},
		{plain, "1,2E+3", "1200", "1200"},
		{plain, "1200e-2", "12", "12"},
		{plain, ".5", "is not an integer", "0.5"},
		{plain, "12,50", `"12,50" is not an integer`, "12.5"},
		{plain, "0,125", "is not an integer", "0.125"},
		{plain, "1.234", "is not an integer", "1.234"},
		{plain, "1,234", "1234", twoReadings},
		{plain, "1,234.00", "1234", "1234"},
		{plain, "1.234,5", "is not an integer", "1234.5"},
		{plain, "123,456", "123456", twoReadings},
		{plain, "1,234,567", "1234567", "1.234567e+06"},
		{plain, "12,34,567", "1234567", "1.234567e+06"},
		{plain, "1.234.567", "1234567", "1.234567e+06"},
		{plain, "1\u00a0234,5", "is not an integer", "1234.5"},
		{plain, "1'234", "1234", "1234"},
		{plain, "1,23,4", "is not an integer", "is not a number"},
		{plain, "12 34", "is not an integer", "is not a number"},
		{plain, "0x10", "is not an integer", "is not a number"},
		{plain, "1_000_000_000", "is not an integer", "is not a number"},
		{plain, "-", "make the field a pointer", "make the field a pointer"},
		{plain, "", "the cell is blank", "the cell is blank"},
		{plain, "n/a", "make the field a pointer", "make the field a pointer"},
		{plain, "NaN", "is not an integer", "NaN"},
		{plain, "-Infinity", "is not an integer", "-Inf"},
		{plain, "1e999", "give the field a wider type", "too large"},
		{plain, "9223372036854775808", "is not from -9223372036854775808 to 9223372036854775807", "9.223372036854776e+18"},
		{continental, "1.234", "1234", twoReadings},
		{continental, "-123.456", "-123456", twoReadings},
		{continental, "1.000", twoReadings, twoReadings},
		{continental, "1,234", twoReadings, twoReadings},
		{continental, "0.125", "is not an integer", "0.125"},
		{continental, "1234.125", "is not an integer", "1234.125"},
		{point, "1,234", "1234", "1234"},
		{point, "12,5", "is not an integer", "is not a number"},
		{comma, "1,234", "is not an integer", "1.234"},
		{comma, "1.000", "1000", "1000"},
		{comma, "12.5", "is not an integer", "is not a number"},
		{comma, "12345678.5", "is not an integer", "is not a number"},
	} {
		check := func(want string, got any, err error) {
			if err != nil {
				assert.Greater(t, len(want), 8, "%q: %v", c.cell, err)
				assert.ErrorContains(t, err, want, c.cell)
			} else {
				assert.Equal(t, want, fmt.Sprint(got), c.cell)
			}
		}
		n, err := parse(c.dialect, c.cell, (*row.Reader).Int64)
		check(c.integer, n, err)
		f, err := parse(c.dialect, c.cell, (*row.Reader).Float64)
		check(c.float, f, err)
	}
}

func TestIntegerRanges(t *testing.T) {
	for n := -300; n <= 300; n++ {
		signed, err := parse(plain, strconv.Itoa(n), (*row.Reader).Int8)
		if assert.Equal(t, n >= math.MinInt8 && n <= math.MaxInt8, err == nil, n) && err == nil {
			assert.EqualValues(t, n, signed)
		}
		_, err = parse(plain, strconv.Itoa(n), (*row.Reader).Uint8)
		assert.Equal(t, n >= 0 && n <= math.MaxUint8, err == nil, n)
	}
}

func TestIntegersAgreeWithStrconv(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			n := rapid.Int64().Draw(t, "n")
			text, _ := format(row.Quoted, n, (*row.Writer).Int)
			require.Equal(t, strconv.FormatInt(n, 10), text)
			back, err := parse(plain, text, (*row.Reader).Int64)
			require.NoError(t, err)
			require.Equal(t, n, back)

			text, _ = format(row.Quoted, uint64(n), (*row.Writer).Uint)
			require.Equal(t, strconv.FormatUint(uint64(n), 10), text)
			unsigned, err := parse(plain, text, (*row.Reader).Uint64)
			require.NoError(t, err)
			require.Equal(t, uint64(n), unsigned)
		}
	})
}

func TestFloatsAreWrittenShortest(t *testing.T) {
	amounts := rapid.Custom(func(t *rapid.T) float64 {
		return float64(rapid.Int64Range(-1e16, 1e16).Draw(t, "digits")) / math.Pow10(rapid.IntRange(0, 8).Draw(t, "places"))
	})
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			f := rapid.OneOf(rapid.Float64(), amounts, rapid.Just(math.Copysign(0, -1))).Draw(t, "f")
			text, _ := format(row.Quoted, f, (*row.Writer).Float64)
			require.Contains(t, []string{strconv.FormatFloat(f, 'f', -1, 64), strconv.FormatFloat(f, 'e', -1, 64)}, text)
			back, err := parse(plain, text, (*row.Reader).Float64)
			require.NoError(t, err)
			require.Equal(t, math.Float64bits(f), math.Float64bits(back))
		}
	})
}

func TestFloatsAreRoundedAsStrconvDoes(t *testing.T) {
	numbers := rapid.StringMatching(`-?[0-9]{1,12}(\.[0-9]{1,10}([0-9]{4}[0-9]{0,6})?)?`)
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			agreeOnNumber(t, numbers.Draw(t, "text"))
		}
	})
}

func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1", "-0", "9007199254740993", "9007199254740993.001", "0.000000000000000001", "16777217.0", "1,234.5e3", "99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || text[0] != '"' {
			agreeOnNumber(t, text)
		}
	})
}

// agreeOnNumber checks that a decimal number which strconv accepts has the same value here.
func agreeOnNumber(t require.TestingT, text string) {
	n, err := parse(plain, text, (*row.Reader).Int64)
	if want, wantErr := strconv.ParseInt(text, 10, 64); wantErr == nil {
		require.NoError(t, err)
		require.Equal(t, want, n)
	}
	double, doubleErr := parse(plain, text, (*row.Reader).Float64)
	single, singleErr := parse(plain, text, (*row.Reader).Float32)
	if !decimalNumber.MatchString(text) {
		return
	}
	if want, err := strconv.ParseFloat(text, 64); err == nil {
		require.NoError(t, doubleErr)
		require.Equal(t, math.Float64bits(want), math.Float64bits(double), text)
	}
	if want, err := strconv.ParseFloat(text, 32); err == nil {
		require.NoError(t, singleErr)
		require.Equal(t, math.Float32bits(float32(want)), math.Float32bits(single), text)
	}
}

var decimalNumber = regexp.MustCompile(`^[-+0-9.]*([eE][-+]?[0-9]{1,4})?$`)

func TestBooleansAndMissingValues(t *testing.T) {
	for cell, want := range map[string]bool{"true": true, "TRUE": true, `" Yes"`: true, "y": true, `"1"`: true, "False": false, "no": false, "0": false, "F": false} {
		got, err := parse(plain, cell, (*row.Reader).Bool)
		require.NoError(t, err)
		assert.Equal(t, want, got, cell)
	}
	_, err := parse(plain, "maybe", (*row.Reader).Bool)
	require.EqualError(t, err, `column "x": "maybe" is not true or false`)

	for _, cell := range []string{"", " ", `""`, "NA", "n/a", "#N/A", "NULL", "None", "-", `\N`} {
		present, _ := parse(plain, cell, (*row.Reader).Present)
		assert.False(t, present, cell)
		present, _ = parse(plain, cell, (*row.Reader).PresentString)
		assert.Equal(t, cell != "" && cell != `\N`, present, "%q as a string", cell)
	}
}
