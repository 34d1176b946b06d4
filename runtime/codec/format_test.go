package codec_test

import (
	"database/sql/driver"
	"fmt"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
)

// People have stored these bytes. They may never change.
func TestFormat1(t *testing.T) {
	valued := func(v driver.Value) []byte {
		b, err := codec.AppendValued(nil, func() (driver.Value, error) { return v, nil })
		require.NoError(t, err)
		return b
	}
	for i, c := range []struct {
		got  []byte
		want string
	}{
		{codec.AppendBool(nil, true), "01"},
		{codec.AppendInt(nil, math.MinInt64), "00 80 00 00 00 00 00 00 00"},
		{codec.AppendInt(nil, -1000), "06 fc 18"},
		{codec.AppendInt(nil, -121), "07 87"},
		{codec.AppendInt(nil, -120), "08"},
		{codec.AppendInt(nil, -1), "7f"},
		{codec.AppendInt(nil, 0), "80"},
		{codec.AppendInt(nil, 119), "f7"},
		{codec.AppendInt(nil, 120), "f8 78"},
		{codec.AppendInt(nil, 1000), "f9 03 e8"},
		{codec.AppendUint(nil, math.MaxUint64), "ff ff ff ff ff ff ff ff ff"},
		{codec.AppendFloat32(nil, 1.5), "3f c0 00 00"},
		{codec.AppendFloat64(nil, 1.5), "3f f8 00 00 00 00 00 00"},
		{codec.AppendComplex(nil, 2i), "00 00 00 00 00 00 00 00 40 00 00 00 00 00 00 00"},
		{codec.AppendString(nil, "ann"), "83 61 6e 6e"},
		{codec.AppendBytes(nil, nil), "7f"},
		{codec.AppendBytes(nil, []byte{}), "80"},
		{codec.AppendTime(nil, time.Time{}), "03 f1 88 6e 09 00 80 80"},
		{codec.AppendTime(nil, time.Unix(1_700_000_000, 1000).UTC()), "fb 65 53 f1 00 f9 03 e8 80"},
		{codec.AppendTime(nil, time.Unix(1_700_000_000, 0).UTC()), "fb 65 53 f1 00 80 80"},
		{codec.AppendTime(nil, time.Unix(1<<24-1, 0).UTC()), "fa ff ff ff 80 80"},
		{codec.AppendTime(nil, time.Unix(1<<32, 0).UTC()), "fc 01 00 00 00 00 80 80"},
		{codec.AppendKeyString(nil, "a\x00\x01\x02"), "61 01 01 01 02 02 00"},
		{codec.AppendKeyFloat(nil, math.NaN()), "00 00 00 00 00 00 00 00"},
		{codec.AppendKeyFloat(nil, -1.5), "40 07 ff ff ff ff ff ff"},
		{codec.AppendKeyFloat(nil, 1.5), "bf f8 00 00 00 00 00 00"},
		{codec.AppendFloatRest(nil, math.NaN()), "7f f8 00 00 00 00 00 01"},
		{codec.AppendKeyAddr(nil, netip.Addr{}), "80"},
		{codec.AppendKeyAddr(nil, netip.MustParseAddr("::1%z")), "90 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 01 7a 00"},
		{valued(nil), "80"},
		{valued(true), "81 01"},
		{valued(int64(1)), "82 81"},
		{valued(0.0), "83 00 00 00 00 00 00 00 00"},
		{valued("a"), "84 81 61"},
		{valued([]byte("a")), "85 81 61"},
		{valued(time.Unix(1, 2).UTC()), "86 81 82 80"},
	} {
		assert.Equal(t, c.want, fmt.Sprintf("% x", c.got), "case %d", i)
	}
}
