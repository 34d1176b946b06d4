package row_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

func TestTimesAsPeopleWriteThem(t *testing.T) {
	for want, cells := range map[string][]string{
		"2026-03-31T00:00:00Z": {
			"2026-03-31", ` 2026-03-31 `, `"2026-03-31"`, "2026/03/31", "2026.3.31", "20260331", "31/03/2026", "3/31/2026", "31-03-2026",
			"31.03.2026", "31 Mar 2026", "31-MAR-2026", "March 31, 2026", "Tue, 31 March 2026", "2026-03-31 12:00 AM",
		},
		"2026-04-03T00:00:00Z": {"03.04.2026", "3 Apr 2026"},
		"2026-04-04T00:00:00Z": {"4/04/2026"},
		"2026-10-01T14:05:00Z": {
			"2026-10-01 14:05:00", "2026-10-01T14:05", "2026-10-01t14:05:00z", "2026-10-01T14:05:00+00:00", "2026-10-01 14:05:00 UTC", "20261001T140500Z",
			"2026/10/01 2:05 pm", "Thu, 01 Oct 2026 14:05:00 GMT", "Oct 1, 2026 2:05:00 PM", "2026-10-01 14:05:00 +0000 UTC",
		},
		"2026-10-01T04:05:06.25+05:30": {"2026-10-01T04:05:06.250+0530", "2026-10-01 4:05:06,25 +05:30", "2026-10-01 04:05:06.25 +0530 IST", "2026-10-01 04:05:06.25 UTC+05:30"},
		"2026-10-01T04:05:06-04:00":    {"2026-10-01 04:05:06-04"},
	} {
		for _, cell := range cells {
			got, err := parse(plain, cell, (*row.Reader).Time)
			if assert.NoError(t, err) {
				assert.Equal(t, want, got.Format(time.RFC3339Nano), cell)
			}
		}
	}
}

func TestTimesThatAreRefused(t *testing.T) {
	for want, cells := range map[string][]string{
		`may have the day or the month first; give the field a tag such as layout:"2/1/2006"`: {"03/04/2026", "3-4-2026 10:00"},
		"give the field a layout tag": {
			"2026-02-29", "2100-02-29", "2026-13-01", "2026-00-10", "2026-04-31", "2026-01-00", "31/03/26", "46112", "1775000000", "2026-03", "14:05",
			"2026-03-31T24:00:00Z", "2026-03-31 10:00 EST", "2026-03-31 13:00 PM", "2026-03-31T10:00:00.Z", "-2026-03-31", "2026-03-31T10:00:00.0000000001Z",
		},
		"make the field a pointer": {"", "NULL"},
	} {
		for _, cell := range cells {
			_, err := parse(plain, cell, (*row.Reader).Time)
			assert.ErrorContains(t, err, want, cell)
		}
	}
}

func TestZonesAndLayouts(t *testing.T) {
	newYork, err := time.LoadLocation("America/New_York")
	require.NoError(t, err)
	for _, c := range []struct {
		zone               *time.Location
		layout, cell, want string
	}{
		{newYork, "", "2026-01-15 09:00:00", "2026-01-15T09:00:00-05:00"},
		{newYork, "", "1969-07-20 22:56:15", "1969-07-20T22:56:15-04:00"},
		{newYork, "", "2026-07-15", "2026-07-15T00:00:00-04:00"},
		{newYork, "", "2026-07-15T09:00:00Z", "2026-07-15T09:00:00Z"},
		{newYork, time.UnixDate, "Thu Jan 15 09:00:00 EST 2026", "2026-01-15T09:00:00-05:00"},
		{nil, time.UnixDate, "Thu Jan 15 09:00:00 EST 2026", ""},
		{nil, "2/1/2006", " 03/04/2026", "2026-04-03T00:00:00Z"},
		{nil, "2/1/2006", "2026-04-03", ""},
		{nil, "unix", "1775000000", "2026-03-31T23:33:20Z"},
		{nil, "unixmilli", "1775000000500", "2026-03-31T23:33:20.5Z"},
	} {
		got, err := parse(row.Dialect{Zone: c.zone}, c.cell, func(r *row.Reader, i int) time.Time {
			if c.layout == "" {
				return r.Time(i)
			}
			return r.TimeAs(i, c.layout)
		})
		if assert.Equal(t, c.want == "", err != nil, "%s: %v", c.cell, err) && err == nil {
			assert.Equal(t, c.want, got.Format(time.RFC3339Nano))
		}
	}
}

func TestTimesAgreeWithPackageTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := row.NewWriter(oneField, row.Quoted, ",")
		for range 50 {
			nanos := rapid.Int64Range(0, 1e9-1).Draw(t, "nanos")
			nanos -= nanos % rapid.SampledFrom([]int64{1, 1e3, 1e6, 1e9}).Draw(t, "unit")
			zone := time.FixedZone("", 60*rapid.IntRange(-1439, 1439).Draw(t, "offset"))
			at := time.Unix(rapid.Int64Range(-62167000000, 253402000000).Draw(t, "seconds"), nanos).In(zone)
			w.Buf = nil
			w.Begin()
			w.Time(at)
			require.NoError(t, w.Finish())
			require.Equal(t, at.Format(time.RFC3339Nano)+"\n", string(w.Buf))
			agreeOnTime(t, at.Format(time.RFC3339Nano))
		}
	})
}

func TestTimesThatRFC3339CannotSpell(t *testing.T) {
	text, err := format(row.Quoted, time.Date(1880, 1, 1, 0, 0, 0, 0, time.FixedZone("LMT", 3208)), (*row.Writer).Time)
	require.NoError(t, err)
	assert.Equal(t, "1879-12-31T23:06:32Z", text)
	for _, year := range []int{-1, 10000} {
		_, err = format(row.Quoted, time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC), (*row.Writer).Time)
		assert.ErrorContains(t, err, `column "x": the year`)
	}
}

func FuzzTime(f *testing.F) {
	for _, seed := range []string{"0000-01-01T00:00:00Z", "2024-02-29T23:59:59.999999999-08:00", "Tue, 31 March 2026 2:05 pm", "1/2/3 :"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if text == "" || text[0] != '"' {
			agreeOnTime(t, text)
		}
	})
}

// agreeOnTime checks that a time which package time writes is read as it reads it.
func agreeOnTime(t require.TestingT, text string) {
	got, err := parse(plain, text, (*row.Reader).Time)
	want, wantErr := time.Parse(time.RFC3339Nano, text)
	if _, offset := want.Zone(); wantErr == nil && want.Format(time.RFC3339Nano) == text && max(offset, -offset) < 24*3600 {
		require.NoError(t, err)
		require.Equal(t, text, got.Format(time.RFC3339Nano))
	}
}
