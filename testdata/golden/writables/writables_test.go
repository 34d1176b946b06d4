package writables

import (
	"database/sql"
	"encoding/hex"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
)

func stored[T any](t require.TestingT, w *hadoop.Writable[T], v T) *dataio.Reader {
	var out dataio.Writer
	w.Write(&out, v)
	require.NoError(t, out.Err())
	return dataio.NewReader(string(out.Data))
}

func sample() Shapes {
	return Shapes{
		Place: Place{"é", 7}, Price: 128, Small: -1, Count: 256, On: Day(time.UnixMilli(5).UTC()), ID: [2]byte{1, 255},
		Grid: [][]int32{{3}, {}}, Stops: []Place{{"a", 1}}, Age: sql.NullInt32{Int32: 9, Valid: true}, Mark: &struct{}{},
	}
}

func TestBytesArePinned(t *testing.T) {
	r := stored(t, ShapesWritable, sample())
	assert.Equal(t, "0002c3a9"+"0007"+"8f80"+"ffffffffffffffff"+"8e0100"+"0000000000000005"+"01ff"+
		"00000002"+"0000000103"+"00000000"+"00000001"+"0001610001"+"00"+"0100000009"+"01",
		hex.EncodeToString([]byte(r.Raw(r.Len()))))
	assert.Equal(t, sample(), ShapesWritable.Read(stored(t, ShapesWritable, sample())))
	assert.Equal(t, "in", inWritable.Class)
}

func TestIntegersMustFit(t *testing.T) {
	for want, v := range map[string]Shapes{
		"2147483648 does not fit in int32":          {Price: 1 << 31},
		"32768 does not fit in int16":               {Place: Place{Zip: 1 << 15}},
		"9223372036854775808 does not fit in int64": {Count: 1 << 63},
	} {
		var out dataio.Writer
		ShapesWritable.Write(&out, v)
		assert.EqualError(t, out.Err(), want)
	}
	r := dataio.NewReader("\x00\x00\xff\xff")
	ShapesWritable.Read(r)
	assert.EqualError(t, r.Err(), "-1 does not fit in uint16")
}

func TestLaterFieldsBreakTies(t *testing.T) {
	for i, raise := range []func(*Shapes){
		func(v *Shapes) { v.ID[1] = 0 }, // Java's bytes are signed
		func(v *Shapes) { v.Grid[1] = []int32{-5} },
		func(v *Shapes) { v.Stops[0].Zip++ },
		func(v *Shapes) { v.Home, v.Age.Valid = &Place{}, false },
		func(v *Shapes) { v.Age.Int32++ },
	} {
		greater := sample()
		raise(&greater)
		a, b := stored(t, ShapesWritable, sample()), stored(t, ShapesWritable, greater)
		assert.Equal(t, -1, ShapesWritable.Compare(a, b), "case %d", i)
		assert.Zero(t, a.Len()+b.Len())
	}
}

func TestListsOrderAsSlicesDo(t *testing.T) {
	words := rapid.SliceOf(rapid.SampledFrom([]string{"", "a", "ab", "b"}))
	rapid.Check(t, func(t *rapid.T) {
		x, y := words.Draw(t, "x"), words.Draw(t, "y")
		a, b := stored(t, inWritable, in{x}), stored(t, inWritable, in{y})
		assert.Equal(t, slices.Compare(x, y), inWritable.Compare(a, b))
		assert.Zero(t, a.Len()+b.Len())
	})
}
