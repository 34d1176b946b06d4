package dataio

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"time"
)

// The first byte of a long VLong is one of these, less the count of bytes that follow.
const (
	positiveMarker = -112
	negativeMarker = -120
)

// A Writer appends values to Data. The zero value is ready to use.
type Writer struct {
	Data []byte
	err  error
}

// Reset empties the writer and forgets its error, but keeps its memory.
func (w *Writer) Reset() { w.Data, w.err = w.Data[:0], nil }

// Err returns the first error. If there is one, Data is of no use.
func (w *Writer) Err() error { return w.err }

// Fail records err, unless the writer has already failed.
func (w *Writer) Fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// Boolean writes 1 for true and 0 for false.
func (w *Writer) Boolean(v bool) {
	if v {
		w.Byte(1)
	} else {
		w.Byte(0)
	}
}

// Byte writes one byte.
func (w *Writer) Byte(v int8) { w.Data = append(w.Data, byte(v)) }

// Short writes two bytes.
func (w *Writer) Short(v int16) { w.Data = binary.BigEndian.AppendUint16(w.Data, uint16(v)) }

// Int writes four bytes.
func (w *Writer) Int(v int32) { w.Data = binary.BigEndian.AppendUint32(w.Data, uint32(v)) }

// Long writes eight bytes.
func (w *Writer) Long(v int64) { w.Data = binary.BigEndian.AppendUint64(w.Data, uint64(v)) }

// Float writes four bytes. Every NaN becomes Java's.
func (w *Writer) Float(v float32) { w.Int(FloatBits(v)) }

// Double writes eight bytes. Every NaN becomes Java's.
func (w *Writer) Double(v float64) { w.Long(DoubleBits(v)) }

// FloatBits is Java's Float.floatToIntBits.
func FloatBits(v float32) int32 {
	if math.IsNaN(float64(v)) {
		return 0x7fc00000
	}
	return int32(math.Float32bits(v))
}

// DoubleBits is Java's Double.doubleToLongBits.
func DoubleBits(v float64) int64 {
	if math.IsNaN(v) {
		return 0x7ff8000000000000
	}
	return int64(math.Float64bits(v))
}

// VInt writes v as a VLong.
func (w *Writer) VInt(v int32) { w.VLong(int64(v)) }

// VLong writes -112 to 127 as one byte. Any other value is a byte that gives
// its sign and size, then the significant bytes of v, or of ^v if it is negative.
func (w *Writer) VLong(v int64) {
	if uint64(v) <= math.MaxInt8 { // small enough to inline, as nearly every length takes this way
		w.Data = append(w.Data, byte(v))
	} else {
		w.otherVLong(v)
	}
}

func (w *Writer) otherVLong(v int64) {
	if positiveMarker <= v && v < 0 {
		w.Byte(int8(v))
		return
	}
	marker := positiveMarker
	if v < 0 {
		marker, v = negativeMarker, ^v
	}
	size := (bits.Len64(uint64(v)) + 7) / 8
	w.Byte(int8(marker - size))
	w.Long(v << (64 - 8*size))
	w.Data = w.Data[:len(w.Data)-8+size]
}

// Text writes the length of v as a VInt, then its bytes.
func (w *Writer) Text(v string) {
	w.VLong(int64(w.length(len(v))))
	w.Data = append(w.Data, v...)
}

// Bytes writes the length of v as an Int, then its bytes.
func (w *Writer) Bytes(v []byte) {
	w.Count(len(v))
	w.Data = append(w.Data, v...)
}

// Count writes the Int that precedes the elements of a list.
func (w *Writer) Count(n int) { w.Int(w.length(n)) }

func (w *Writer) length(n int) int32 {
	if n > math.MaxInt32 {
		w.Fail(errLength)
	}
	return int32(n)
}

var errLength = fmt.Errorf("a length in Java is at most %d", math.MaxInt32)

// Time writes a Long of milliseconds since 1970, and fails if that would change the instant.
func (w *Writer) Time(v time.Time) {
	millis := v.UnixMilli()
	if !time.UnixMilli(millis).Equal(v) {
		w.Fail(fmt.Errorf("%s is not a whole count of milliseconds; use Truncate(time.Millisecond)", v.Format(time.RFC3339Nano)))
	}
	w.Long(millis)
}
