package row

import (
	"cmp"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

const secondsPerDay = 24 * 60 * 60

// Time parses cell i.
func (r *Reader) Time(i int) time.Time {
	if t, ok := r.isoTime(r.inner(i)); ok {
		return t
	}
	return r.otherTime(i)
}

func (r *Reader) otherTime(i int) time.Time {
	text := r.trimmed(i)
	iso, err := respell(text)
	if errors.Is(err, errDayOrMonth) {
		r.fail(i, "%s %w", Show(text), err)
		return time.Time{}
	}
	t, ok := r.isoTime(iso)
	switch {
	case ok:
	case missing(text):
		r.isNot(i, "a time")
	default:
		r.isNot(i, "a time such as 2026-03-01T14:30:00Z; for another spelling give the field a layout tag")
	}
	return t
}

// pairs checks eight bytes against a pattern in which 0 stands for any digit.
// Byte i of the result is the number that bytes i and i+1 spell.
func pairs(s string, pattern, slack uint64) (uint64, bool) {
	w := word.Load(s) ^ pattern
	return w*10 + w>>8, (w+slack|w)&word.Highs == 0
}

// The patterns "0000-00-" and "00:00:00", and what a byte's difference from them can grow by and stay under 0x80.
const (
	datePattern, dateSlack   = 0x2d30302d30303030, 0x7f76767f76767676
	clockPattern, clockSlack = 0x30303a30303a3030, 0x76767f76767f7676
)

var (
	daysIn          = [16]uint8{0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
	daysSinceMarch1 = [16]uint16{0, 306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275}
)

// isoTime parses a date, or a date and time as in RFC 3339, where a space may stand for the T and the offset may be left out.
func (r *Reader) isoTime(s string) (time.Time, bool) {
	if len(s) < len("2006-01-02") {
		return time.Time{}, false
	}
	w, ok := pairs(s, datePattern, dateSlack)
	year, month := uint32(w&0xff*100+w>>16&0xff), uint32(w>>40&0xff)
	day := uint32(s[8]-'0')*10 + uint32(s[9]-'0')
	if !ok || month > 12 || s[9]-'0' > 9 || day-1 >= uint32(daysIn[month&15]) && !isLeapDay(year, month, day) {
		return time.Time{}, false
	}
	// Count in years that begin in March, so that a leap day is the last. 400 more keep them positive.
	year += 400 - (month-3)>>31
	const epoch = 719468 + 146097 + 1
	days := int64(year*365+year/4-year/100+year/400+uint32(daysSinceMarch1[month&15])+day) - epoch
	if len(s) > 10 {
		return r.isoClock(days*secondsPerDay, s[10:])
	}
	if r.Zone != nil {
		return r.inZone(days*secondsPerDay, 0), true
	}
	return time.Unix(days*secondsPerDay, 0).UTC(), true
}

func isLeapDay(year, month, day uint32) bool {
	return month == 2 && day == 29 && year%4 == 0 && (year%100 != 0 || year%400 == 0)
}

func (r *Reader) isoClock(seconds int64, s string) (time.Time, bool) {
	if len(s) < len("T15:04:05") || s[0] != 'T' && s[0] != ' ' {
		return time.Time{}, false
	}
	w, ok := pairs(s[1:], clockPattern, clockSlack)
	hour, minute, second := int64(w&0xff), int64(w>>24&0xff), int64(w>>48&0xff)
	if !ok || hour > 23 || minute > 59 || second > 59 {
		return time.Time{}, false
	}
	seconds += hour*3600 + minute*60 + second
	var nanos int64
	if s = s[9:]; len(s) > 1 && s[0] == '.' {
		n := 1
		for ; n < len(s) && n <= 9 && s[n]-'0' < 10; n++ {
			nanos = nanos*10 + int64(s[n]-'0')
		}
		if n == 1 {
			return time.Time{}, false
		}
		nanos, s = nanos*int64(powersOfTen[10-n]), s[n:]
	}
	switch {
	case s == "Z" || s == "" && r.Zone == nil:
		return time.Unix(seconds, nanos).UTC(), true
	case s == "":
		return r.inZone(seconds, nanos), true
	}
	if s != r.zone.text && !r.zone.parse(s) {
		return time.Time{}, false
	}
	return time.Unix(seconds-r.zone.offset, nanos).In(r.zone.location), true
}

// inZone returns the time at which the dialect's clocks show what those of UTC show at the given one.
func (r *Reader) inZone(seconds, nanos int64) time.Time {
	return time.Date(1970, 1, 1+int(seconds/secondsPerDay), 0, 0, int(seconds%secondsPerDay), int(nanos), r.Zone)
}

// lastZone remembers an offset, as the next time most likely has the same.
type lastZone struct {
	text     string
	offset   int64
	location *time.Location
}

// parse reads +01, +0100 or +01:00.
func (z *lastZone) parse(s string) bool {
	minutesText := "00"
	switch {
	case len(s) == 5 || len(s) == 6 && s[3] == ':':
		minutesText = s[len(s)-2:]
	case len(s) != 3:
		return false
	}
	hours, hoursOK := digits(s[1:3])
	minutes, minutesOK := digits(minutesText)
	if !hoursOK || !minutesOK || hours > 23 || minutes > 59 || s[0] != '+' && s[0] != '-' {
		return false
	}
	z.text, z.offset, z.location = s, int64(hours*3600+minutes*60), time.UTC
	if s[0] == '-' {
		z.offset = -z.offset
	}
	if z.offset != 0 {
		z.location = time.FixedZone("", int(z.offset))
	}
	return true
}

// TimeAs parses cell i by a layout of package time, or as a count since 1970 if the layout is "unix" or "unixmilli".
func (r *Reader) TimeAs(i int, layout string) time.Time {
	zone := cmp.Or(r.Zone, time.UTC)
	switch layout {
	case "unix":
		return time.Unix(r.signed(i, math.MaxInt64/1000), 0).In(zone)
	case "unixmilli":
		return time.UnixMilli(r.Int64(i)).In(zone)
	}
	text := r.unquote(i)
	t, err := time.ParseInLocation(layout, text, zone)
	if err != nil {
		t, err = time.ParseInLocation(layout, strings.TrimSpace(text), zone)
	}
	if err != nil {
		r.isNot(i, "a time in the layout "+Show(layout))
	}
	// Package time takes an abbreviation that it does not know for UTC.
	if name, offset := t.Zone(); offset == 0 && t.Location() != zone && !isOneOf(name, "", "UTC", "GMT") && !strings.Contains(layout, "07") {
		r.fail(i, "the zone of %s is not known; name its location with input.Zone", Show(text))
	}
	return t
}

// Duration parses cell i as in 1h30m. A JSON number counts nanoseconds, as encoding/json writes it.
func (r *Reader) Duration(i int) time.Duration {
	if s := r.Cells[i]; r.JSON && s != "" && s[0] != '"' {
		return time.Duration(r.Int64(i))
	}
	d, err := time.ParseDuration(r.trimmed(i))
	if err != nil {
		r.isNot(i, "a duration such as 90s or 1h30m")
	}
	return d
}
