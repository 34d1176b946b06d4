package row

import (
	"math/bits"
	"time"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

// The seconds since 1970 that RFC 3339 can spell: the years 0 to 9999.
const firstSecond, lastSecond = -62167219200, 253402300799

// Time writes t as [time.RFC3339Nano] does, with its offset.
func (w *Writer) Time(t time.Time) {
	w.next()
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
	w.quoteIfJSON()
	year, month, day := civil(uint32(seconds / secondsPerDay))
	date := splitPairs(year/100 | year%100<<16 | month<<32 | day<<48)
	w.word(date&0xffffffff|date>>32&0xffff<<40|datePattern, 8)
	w.word(date>>48|'0'|'0'<<8|'T'<<16, 3)
	seconds %= secondsPerDay
	clock := splitPairs(seconds/3600 | seconds/60%60<<16 | seconds%60<<32)
	w.word(clock&0xffff|clock>>16&0xffff<<24|clock>>32<<48|clockPattern, 8)
	if nanos := uint64(t.Nanosecond()); nanos != 0 {
		w.word('.'|('0'+nanos/1e8)<<8, 2)
		rest := spread(nanos % 1e8)
		w.word(rest|'0'*word.Ones, 8-bits.LeadingZeros64(rest)/8)
	}
	if offset == 0 {
		w.Buf = append(w.Buf, 'Z')
	} else {
		w.offset(offset / 60)
	}
	w.quoteIfJSON()
}

func (w *Writer) offset(minutes int) {
	sign := uint64('+')
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	d := splitPairs(uint64(minutes/60 | minutes%60<<16))
	w.word(sign|(d&0xffff|d>>16<<24|clockPattern)<<8, 6)
}

// civil returns the date of a day counted from 0000-01-01, by the method of Neri and Schneider.
func civil(days uint32) (year, month, day uint64) {
	const daysPer400Years = 146097
	n := 4*(days+daysPer400Years-60) + 3 // from March of the year -400
	century := n / daysPer400Years
	scaled := uint64(n%daysPer400Years|3) * 2939745
	dayOfYear := uint32(scaled) / 2939745 / 4
	monthAndDay := 2141*dayOfYear + 197913
	year, month, day = uint64(century)*100+scaled>>32-400, uint64(monthAndDay>>16), uint64(monthAndDay&0xffff/2141+1)
	nextYear := (month + 3) / 16 // 1 in months 13 and 14
	return year + nextYear, month - 12*nextYear, day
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
