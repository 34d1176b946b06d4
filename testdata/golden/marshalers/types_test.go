package marshalers

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
)

func TestRoundTrip(t *testing.T) {
	want := Box{
		Binary: Binary{"ones"},
		Text:   &Text{[]byte("words")},
		Valued: []Valued{{nil}, {true}, {int64(-7)}, {1.5}, {"s"}, {[]byte{}}, {time.Unix(1, 2).UTC()}},
	}
	data, err := BoxRecord.Marshal(want)
	require.NoError(t, err)
	got, err := BoxRecord.Unmarshal(data)
	require.NoError(t, err)
	require.Equal(t, want, got)
}

func TestErrorNamesTheField(t *testing.T) {
	_, err := BoxRecord.Marshal(Box{})
	require.EqualError(t, err, "Box.Binary: not a string")
	_, err = BoxRecord.Marshal(Box{Binary: Binary{"x"}, Valued: []Valued{{int8(1)}}})
	require.EqualError(t, err, "Box.Valued: its Value method returned int8, which is not a driver.Value")
}

func TestUnmarshalerPanicsOnCorruptBytes(t *testing.T) {
	_, err := BoxRecord.Unmarshal([]byte("\x80\x00\x7f"))
	require.ErrorIs(t, err, codec.ErrCorrupt)
	require.ErrorContains(t, err, "out of range")
}
