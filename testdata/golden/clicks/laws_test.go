package clicks

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/testdata/laws"
)

func TestLaws(t *testing.T) {
	laws.Record(t, ClickRecord)
	laws.Key(t, ClickByUser, "User", "At")
	laws.Key(t, ClickByPage, "URL,User", "-At")
}

func TestNoAllocation(t *testing.T) {
	click, buf := Click{User: "ann", At: time.Now(), URL: "/pricing", Bytes: 1 << 20}, make([]byte, 0, 256)
	data, err := ClickRecord.Marshal(click)
	require.NoError(t, err)
	src := string(data)
	require.Zero(t, testing.AllocsPerRun(10, func() {
		_, _ = ClickRecord.Append(buf, &click)
		_, _ = ClickByUser.AppendKey(buf, &click)
		_, _ = ClickByUser.AppendValue(buf, &click)
		_ = ClickRecord.Decode(src, &click)
	}))
}
