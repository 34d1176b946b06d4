package row

import (
	"bytes"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// The seconds since 1970 that RFC 3339 can spell: the years 0 to 9999.
const firstSecond, lastSecond = -62167219200, 253402300799

// Time writes t as [time.RFC3339Nano] does, with its offset.
func (w *Writer) Time(t time.Time) {
	buf := w.next()
	offset := 0
	if t.Location() != time.UTC {
		// An offset that has no spelling would change the instant.
		if _, offset = t.Zone(); offset%60 != 0 || offset <= -secondsPerDay || offset >= secondsPerDay {
			offset = 0
		}
	}
	seconds := uint64(t.Unix() + int64(offset) - firstSecond)
	if seconds > lastSecond-firstSecond {
		w.fail("the year %d has no spelling in RFC 3339; give the field the tag layout:\"unix\"", t.Year())
		return
	}
	if w.syntax == JSON {
		w.Buf = append(w.appendTime(append(buf, '"'), seconds, uint32(t.Nanosecond()), offset/60), '"')
	} else {
		w.Buf = w.appendTime(buf, seconds, uint32(t.Nanosecond()), offset/60)
	}
}

// appendTime takes the seconds since the year 0 by the local clock.
func (w *Writer) appendTime(dst []byte, seconds uint64, nanos uint32, offsetMinutes int) []byte {
	if w.dates == nil {
		w.dates = new([1024]date)
	}
	number, s := uint32(seconds/secondsPerDay)+1, uint32(seconds%secondsPerDay)
	d := &w.dates[number%uint32(len(w.dates))]
	if d.number != number {
		d.spell(number)
	}
	dst = appendWord(appendWord(dst, d.yearMonth, 8), uint64(d.dayT), 3)
	dst = appendWord(dst, two(s/3600)|two(s/60%60)<<24|two(s%60)<<48|clockPattern, 8)
	switch {
	case nanos%1000 != 0:
		dst = bytes.TrimRight(appendWord(appendWord(dst, '.'|six(nanos/1000)<<8, 7), three(nanos%1000), 3), "0")
	case nanos != 0:
		dst = appendMicros(dst, nanos/1000)
	}
	sign, minutes := uint64('+'), uint32(offsetMinutes)
	switch {
	case offsetMinutes == 0:
		return append(dst, 'Z')
	case offsetMinutes < 0:
		sign, minutes = '-', -minutes
	}
	return appendWord(dst, sign|two(minutes/60)<<8|':'<<24|two(minutes%60)<<32, 6)
}

// A date is the text of a day: "2006-01-" and "02T".
type date struct {
	yearMonth uint64
	dayT      uint32
	number    uint32 // of the day, from 1
}

// spell fills in d. The times of a job fall on few days, so a Writer keeps those it has met.
func (d *date) spell(number uint32) {
	year, month, day := time.Unix(firstSecond+int64(number-1)*secondsPerDay, 0).UTC().Date()
	y := uint32(year)
	*d = date{two(y/100) | two(y%100)<<16 | two(uint32(month))<<40 | datePattern, uint32(two(uint32(day))) | 'T'<<16, number}
}

// TimeAs is the counterpart of [Reader.TimeAs].
func (w *Writer) TimeAs(t time.Time, layout string) {
	switch layout {
	case "unix":
		w.Int(t.Unix())
	case "unixmilli":
		w.Int(t.UnixMilli())
	default:
		w.scratch = t.AppendFormat(w.scratch[:0], layout)
		w.String(raw.String(w.scratch))
	}
}

// Duration writes d as in 1h30m0s.
func (w *Writer) Duration(d time.Duration) { w.String(d.String()) }
