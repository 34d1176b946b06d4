package format

import (
	"fmt"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
)

// People have stored these bytes. They may never change.
func TestFormat1(t *testing.T) {
	pin(t, ClickByUser, Click{User: "ann", At: time.Unix(1_700_000_000, 5).In(time.FixedZone("", 3600)), Bytes: 1000},
		"83 61 6e 6e fb 65 53 f1 00 85 f9 0e 10 f9 03 e8",
		"61 6e 6e 00 04 9a ac 0e ff 7a",
		"f9 0e 10 f9 03 e8")

	pin(t, MixedByAll, Mixed{
		Score:  float32(math.Copysign(0, -1)),
		Parent: new(7),
		Path:   []string{"a", ""},
		Hash:   [2]byte{0xab, 0x00},
		Client: netip.MustParseAddr("192.0.2.1"),
		Counts: map[string]int{"aa": 1, "b": 2},
		Marks:  make([]struct{}, 2),
	},
		"80 00 00 00 01 87 80 00 82 81 61 80 ab 00 7f 84 c0 00 02 01 82 81 62 82 82 61 61 81 82 00 00",
		"80 00 00 00 00 00 00 00 01 87 00 01 61 00 01 00 00 ab 00 00 84 c0 00 02 01",
		"01 80 01 82 81 62 82 82 61 61 81 82 00 00")
}

func pin[K, T any](t *testing.T, k *codec.Key[K, T], v T, wantRecord, wantKey, wantValue string) {
	t.Helper()
	record, err := k.Record.Marshal(v)
	require.NoError(t, err)
	require.Equal(t, wantRecord, fmt.Sprintf("% x", record))
	got, err := k.Record.Unmarshal(record)
	require.NoError(t, err)
	require.Equal(t, fmt.Sprint(k.Record.Marshal(got)), fmt.Sprint(record, nil))

	key, value, err := k.Marshal(v)
	require.NoError(t, err)
	require.Equal(t, wantKey, fmt.Sprintf("% x", key))
	require.Equal(t, wantValue, fmt.Sprintf("% x", value))
	got, err = k.Unmarshal(key, value)
	require.NoError(t, err)
	require.Equal(t, fmt.Sprint(k.Record.Marshal(got)), fmt.Sprint(record, nil))
}
