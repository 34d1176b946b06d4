package dbms

import (
	"math/big"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// agreeWithRat holds parseNumber to math/big.
func agreeWithRat(t require.TestingT, text string) {
	n, ok := parseNumber(text)
	if !ok || n.point < -400 || n.point > 400 || n.digits == "" && strings.ContainsAny(text, "eE") {
		return
	}
	want, ok := new(big.Rat).SetString(text)
	require.True(t, ok, text)
	got, _ := new(big.Rat).SetString("0." + n.digits + "e" + strconv.Itoa(n.point))
	if n.negative {
		got.Neg(got)
	}
	require.Equal(t, want.String(), got.String(), text)
	require.Equal(t, strings.Trim(n.digits, "0"), n.digits)
}

func TestParseNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[-+]?(\d{1,20}\.?|\d{0,20}\.\d{1,20})([eE][-+]?\d{1,2})?`).Draw(t, "text")
		_, ok := parseNumber(text)
		require.True(t, ok)
		agreeWithRat(t, text)
	})
	for _, text := range []string{"", ".", "-", "1e", "1.2.3", "1,5", "1x1", "--1", " 1", "0x10", "NaN", "1e99999999999"} {
		_, ok := parseNumber(text)
		assert.False(t, ok, text)
	}
}

func FuzzParseNumber(f *testing.F) {
	f.Add("-001.2500e+3")
	f.Fuzz(func(t *testing.T, text string) { agreeWithRat(t, text) })
}

// A declared type comes from a catalog or from a tag, so it may be anything.
func FuzzShapes(f *testing.F) {
	for _, declared := range []string{"numeric( 12 , -2 )", "timestamp(9) with time zone", "bit(0)", "enum('a', 'b')", "enum(", "ENUM()"} {
		f.Add(declared)
	}
	f.Fuzz(func(t *testing.T, declared string) {
		for _, s := range []Shape{postgresShape(declared, ""), mysqlShape(declared, ""), sqliteShape(declared, "time")} {
			require.True(t, s.Class != Time || s.Tick > 0)
		}
	})
}

func TestPaddedTimesSortAndParse(t *testing.T) {
	times := rapid.Custom(func(t *rapid.T) time.Time {
		seconds := rapid.Int64Range(time.Time{}.Unix(), 253402300799).Draw(t, "seconds")
		return time.Unix(seconds, rapid.Int64Range(0, 1e9-1).Draw(t, "nanoseconds")).UTC()
	})
	format := TimeFormat{Padded: true, Zone: "Z"}.Format
	rapid.Check(t, func(t *rapid.T) {
		a, b := times.Draw(t, "a"), times.Draw(t, "b")
		require.Equal(t, a.Format("2006-01-02T15:04:05.000000000Z"), format(a))
		require.Equal(t, a.Compare(b), strings.Compare(format(a), format(b)))
	})
}

func TestRefuseStrayPassword(t *testing.T) {
	for address, refused := range map[string]bool{
		"x://me:password=1@host/db":           false,
		"x://host/db?password=a":              false,
		"x://me@host/db?a=b&password=c":       false,
		"x://host/db?sslpassword=a":           false,
		"host=h password=a@b":                 false,
		"x://me:a/b@host/db":                  true,
		"x://host/db&password=a":              true,
		"x://host/db?a=b?password=c":          true,
		"x://host/db?password=a&b=c;Passwd=d": true,
		"Host=h;Password=a":                   true,
	} {
		assert.Equal(t, refused, RefuseStrayPassword(address) != nil, address)
	}
}
