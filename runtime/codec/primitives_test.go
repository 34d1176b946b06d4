package codec_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/codec"
)

// ordered checks a key primitive in both directions, with any bytes before and after it.
func ordered[T any](gen *rapid.Generator[T], write func([]byte, T) []byte, read func(*codec.Decoder) T, compare func(a, b T) int) func(*testing.T) {
	return rapid.MakeCheck(func(t *rapid.T) {
		a, b := gen.Draw(t, "a"), gen.Draw(t, "b")
		x, y := write(nil, a), write(nil, b)
		require.Equal(t, compare(a, b), bytes.Compare(x, y))
		require.Equal(t, compare(a, b) == 0, bytes.HasPrefix(x, y))

		padding := rapid.SliceOfN(rapid.Byte(), 0, 10)
		before, after := padding.Draw(t, "before"), padding.Draw(t, "after")
		data := write(before, a)
		d := codec.NewDecoder(string(data) + string(after))
		if rapid.Bool().Draw(t, "descending") {
			codec.Invert(data[len(before):])
			d = codec.NewDecoder(string(data) + string(after))
			d.Invert()
		}
		d.Skip(len(before))
		require.Zero(t, compare(a, read(d)))
		d.Skip(len(after))
		require.NoError(t, d.Finish("field"))
	})
}

func TestKeyPrimitives(t *testing.T) {
	type decoder = codec.Decoder
	alphabet := rapid.SampledFrom([]byte("aaaaaaaaab\x00\x01\x02\x80\x81\xfe\xff"))
	texts := rapid.Map(rapid.SliceOfN(alphabet, 0, 40), func(b []byte) string { return string(b) })
	floats := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, math.Copysign(0, -1), math.NaN(), -math.NaN(), math.Inf(-1)}))
	times := rapid.Custom(func(t *rapid.T) time.Time {
		edges := rapid.SampledFrom([]int64{1<<24 - 1, 1 << 24, 1_700_000_000, 1<<32 - 1, 1 << 32})
		return time.Unix(rapid.OneOf(edges, rapid.Int64Range(-1<<60, 1<<60)).Draw(t, "seconds"), rapid.Int64Range(0, 1e9-1).Draw(t, "nanos"))
	})
	t.Run("int", ordered(rapid.Int64(), codec.AppendInt, (*decoder).Int64, cmp.Compare))
	t.Run("uint", ordered(rapid.Uint64(), codec.AppendUint, (*decoder).Uint64, cmp.Compare))
	t.Run("float", ordered(floats, codec.AppendKeyFloat, (*decoder).KeyFloat, cmp.Compare))
	t.Run("string", ordered(texts, codec.AppendKeyString, (*decoder).KeyText, cmp.Compare))
	t.Run("time", ordered(times, codec.AppendKeyTime, (*decoder).KeyTime, time.Time.Compare))
}

// Strings take a different path for each range of lengths.
func TestEveryStringLength(t *testing.T) {
	var letters []byte
	for n := range 140 {
		for at := -1; at < n; at++ {
			b := bytes.Clone(letters)
			if at >= 0 {
				b[at] = byte(at % 2)
			}
			s := string(b)
			escaped := strings.NewReplacer("\x00", "\x01\x01", "\x01", "\x01\x02").Replace(s) + "\x00"
			require.Equal(t, escaped, string(codec.AppendKeyString(nil, s)))
			require.Equal(t, s, codec.NewDecoder(escaped).KeyText())
			require.Equal(t, s, codec.NewDecoder(string(codec.AppendString(nil, s))).Text())
		}
		letters = append(letters, byte(2+n))
	}
}

func TestCorrupt(t *testing.T) {
	for _, c := range []struct {
		src, cause string
		read       func(*codec.Decoder)
	}{
		{"\xf8\x80", "out of range", func(d *codec.Decoder) { d.Int8() }},
		{"\x07\x7f", "out of range", func(d *codec.Decoder) { d.Int8() }},
		{"\x7f", "out of range", func(d *codec.Decoder) { d.Uint64() }},
		{"\xff\x80\x00\x00\x00\x00\x00\x00\x00", "out of range", func(d *codec.Decoder) { d.Int64() }},
		{"\x02", "out of range", func(d *codec.Decoder) { d.Bool() }},
		{"\x80\xfb\x3b\x9a\xca\x00", "out of range", func(d *codec.Decoder) { d.KeyTime() }},
		{"a\x01\x03\x00", "bad escape", func(d *codec.Decoder) { d.KeyText() }},
		{"abc", "ends too soon", func(d *codec.Decoder) { d.KeyText() }},
		{"\x83ab", "ends too soon", func(d *codec.Decoder) { d.Text() }},
		{"\xfb\x7f\xff\xff\xff", "ends too soon", func(d *codec.Decoder) { assert.Nil(t, codec.MakeSlice[[]int](d, 1)) }},
		{"\x80x", "left over", func(d *codec.Decoder) { d.Int() }},
	} {
		d := codec.NewDecoder(c.src)
		c.read(d)
		err := d.Finish("T")
		require.ErrorIs(t, err, codec.ErrCorrupt, "%q", c.src)
		require.ErrorContains(t, err, c.cause, "%q", c.src)
	}
}

// Each of many nested slices could claim all the bytes that are left, and so allocate their square.
func TestNestedLengthsShareTheInput(t *testing.T) {
	src := strings.Repeat(string(codec.AppendInt(nil, 1000)), 1000)
	d, elements := codec.NewDecoder(src), 0
	for range 1000 {
		elements += len(codec.MakeSlice[[]int](d, 1))
	}
	require.LessOrEqual(t, elements, len(src))
}

func TestEntriesOfALargeMap(t *testing.T) {
	m, want := map[int64]bool{}, []byte("head")
	for i := range int64(300) {
		m[i], want = true, codec.AppendInt(want, i)
	}
	var entries codec.Entries
	got := []byte("head")
	for key := range m {
		entries.Begin(got)
		got = codec.AppendInt(got, key)
	}
	require.Equal(t, want, entries.Sort(got))
}

func TestTimeInAZoneAllocatesNothing(t *testing.T) {
	at := time.Unix(1_700_000_000, 0).In(time.FixedZone("IST", 19800))
	buf := codec.AppendTime(make([]byte, 0, 64), at)
	src := string(buf)
	require.Zero(t, testing.AllocsPerRun(10, func() {
		at = codec.NewDecoder(src).Time()
		buf = codec.AppendTime(buf[:0], at)
	}))
	require.Equal(t, "2023-11-15T03:43:20+05:30", at.Format(time.RFC3339))
}

// FuzzDecoder runs any sequence of reads on any bytes.
func FuzzDecoder(f *testing.F) {
	f.Add([]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, "\xf9\x03\xe8\x83annab\x01\x01\x00\x81x\x80\x80\xf9\x0e\x10\x84abcd")
	reads := []func(*codec.Decoder) any{
		func(d *codec.Decoder) any { return d.Int32() },
		func(d *codec.Decoder) any { return d.Text() },
		func(d *codec.Decoder) any { return d.KeyText() },
		func(d *codec.Decoder) any { return d.Bytes() },
		func(d *codec.Decoder) any { return d.Time() },
		func(d *codec.Decoder) any { return d.KeyAddr() },
		func(d *codec.Decoder) any { return d.FloatRest(d.KeyFloat()) },
		func(d *codec.Decoder) any { return len(codec.MakeSlice[[]int](d, 1)) },
		func(d *codec.Decoder) any { d.Scan(func(any) error { return nil }); return nil },
		func(d *codec.Decoder) any { d.Invert(); return nil },
	}
	f.Fuzz(func(t *testing.T, program []byte, src string) {
		d := codec.NewDecoder(src)
		for _, op := range program {
			before := d.Offset()
			_ = fmt.Sprint(reads[int(op)%len(reads)](d))
			require.True(t, before <= d.Offset() && d.Offset() <= len(src))
		}
		if err := d.Finish("T"); err != nil {
			require.ErrorIs(t, err, codec.ErrCorrupt)
		}
	})
}

// Near the end of a page, where reading ahead is not safe, each primitive takes another path.
func TestEveryPlaceInAPage(t *testing.T) {
	const text, number = "roof", -1 << 41
	want := codec.AppendInt(codec.AppendKeyString(nil, text), number)
	many := strings.Repeat(string(want)+".", 4096) // an odd size, so that a copy starts at every place
	require.Equal(t, 1, (len(want)+1)%2)
	for ; many != ""; many = many[len(want)+1:] {
		d := codec.NewDecoder(many[:len(want)])
		require.Equal(t, want, codec.AppendInt(codec.AppendKeyString(make([]byte, 0, 32), d.KeyText()), d.Int64()))
	}
}
