package codec

import (
	"encoding/binary"
	"math/bits"
	"sync/atomic"
	"time"
)

// A time is three integers: its Unix seconds, its nanoseconds and its offset.
// From July 1970 to 2106 the seconds take four bytes after their header, so the
// usual time fits in one word, and needs none of the general code.
const (
	usualHeader = longHeader + 4
	usualTime   = usualHeader<<56 | smallZero<<16 | smallZero<<8 // whole seconds in UTC, which go at bit 24
)

func isUsual(seconds int64) bool { return 1<<24 <= seconds && seconds < 1<<32 }

// appendUsual appends the first size bytes of a usual time.
func appendUsual(dst []byte, seconds int64, size int) []byte {
	return binary.BigEndian.AppendUint64(dst, usualTime|uint64(seconds)<<24)[:len(dst)+size]
}

// AppendTime appends the instant and the offset of t to a record.
func AppendTime(dst []byte, t time.Time) []byte {
	switch seconds := t.Unix(); {
	case t.Location() != time.UTC:
		return AppendTimeRest(AppendKeyTime(dst, t), t)
	case t.Nanosecond() == 0 && isUsual(seconds):
		return appendUsual(dst, seconds, 7)
	}
	return append(AppendKeyTime(dst, t), smallZero)
}

// AppendKeyTime appends the instant of t to a key.
func AppendKeyTime(dst []byte, t time.Time) []byte {
	seconds, nanos := t.Unix(), int64(t.Nanosecond())
	if !isUsual(seconds) {
		return AppendInt(AppendInt(dst, seconds), nanos)
	}
	if nanos < smallLimit {
		return append(appendUsual(dst, seconds, 5), smallZero+byte(nanos))
	}
	dst, room := reserve(appendUsual(dst, seconds, 5), maxIntSize)
	return dst[:len(dst)+putLong(room, nanos)]
}

// AppendTimeRest appends to a value what AppendKeyTime leaves out of t: its offset.
func AppendTimeRest(dst []byte, t time.Time) []byte {
	offset := 0
	if t.Location() != time.UTC {
		_, offset = t.Zone()
	}
	return AppendInt(dst, int64(offset))
}

// Time reads what AppendTime wrote.
func (d *Decoder) Time() time.Time {
	if s := d.src[d.pos:]; len(s) >= 7 && s[0] == usualHeader && s[5] == smallZero && s[6] == smallZero {
		d.pos += 7
		return time.Unix(int64(bits.ReverseBytes32(load32(s[1:]))), 0).UTC()
	}
	return d.TimeRest(d.KeyTime())
}

// KeyTime reads what AppendKeyTime wrote, as a time in UTC.
func (d *Decoder) KeyTime() time.Time {
	var seconds int64
	if s := d.src[d.pos:]; len(s) >= 5 && s[0]^byte(d.invert) == usualHeader {
		seconds = int64(bits.ReverseBytes32(load32(s[1:]) ^ uint32(d.invert)))
		d.pos += 5
	} else {
		seconds = d.Int64()
	}
	return time.Unix(seconds, int64(d.integer(1e9-1, unsigned))).UTC()
}

// TimeRest reads what AppendTimeRest wrote and returns t at that offset.
func (d *Decoder) TimeRest(t time.Time) time.Time {
	if d.pos < len(d.src) && d.src[d.pos] == smallZero {
		d.pos++
		return t
	}
	return t.In(zone(d.Int()))
}

// zones holds a location for each quarter of an hour from -16:00 to +16:00.
var zones [2*16*4 + 1]atomic.Pointer[time.Location]

func zone(offset int) *time.Location {
	const quarter = 15 * 60
	i := offset/quarter + len(zones)/2
	if offset%quarter != 0 || i < 0 || i >= len(zones) {
		return time.FixedZone("", offset)
	}
	if zones[i].Load() == nil {
		zones[i].CompareAndSwap(nil, time.FixedZone("", offset))
	}
	return zones[i].Load()
}
