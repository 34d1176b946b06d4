// Package dataio reads and writes values as Java's DataInput and DataOutput and
// Hadoop's WritableUtils do. Generated Writables call it, and so can one written
// by hand. It knows nothing of files or records.
//
// Numbers of fixed width are big-endian. A [Reader] or [Writer] keeps its first
// error, so a run of calls needs one check at its end.
package dataio

import (
	"errors"
	"fmt"
	"math"
	"time"
)

// ErrShort is the error of a [Reader] whose bytes end inside a value.
var ErrShort = errors.New("the bytes end inside a value")

// A Reader takes values from the front of some bytes. Once it has failed, it returns zero values.
type Reader struct {
	src string
	pos int
	err error
}

// NewReader returns a reader of src. The strings that it reads share memory with src.
func NewReader(src string) *Reader { return &Reader{src: src} }

// Reset starts again, on src.
func (r *Reader) Reset(src string) { *r = Reader{src: src} }

// Len returns how many bytes are unread.
func (r *Reader) Len() int { return len(r.src) - r.pos }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Fail stops the reader with err, unless it has already failed.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err, r.pos = err, len(r.src)
	}
}

// Raw reads the next n bytes.
func (r *Reader) Raw(n int) string {
	rest := r.src[r.pos:]
	if uint(n) > uint(len(rest)) {
		r.Fail(ErrShort)
		return ""
	}
	r.pos += n
	return rest[:n]
}

// Boolean reads a byte, of which any but zero is true.
func (r *Reader) Boolean() bool { return r.Byte() != 0 }

// Byte reads one byte, which Java takes to be signed.
func (r *Reader) Byte() int8 {
	if b := r.Raw(1); len(b) == 1 {
		return int8(b[0])
	}
	return 0
}

// Short reads two bytes.
func (r *Reader) Short() int16 {
	if b := r.Raw(2); len(b) == 2 {
		return int16(b[0])<<8 | int16(b[1])
	}
	return 0
}

// Int reads four bytes.
func (r *Reader) Int() int32 {
	if b := r.Raw(4); len(b) == 4 {
		return int32(bigEndian(b))
	}
	return 0
}

// Long reads eight bytes.
func (r *Reader) Long() int64 {
	if b := r.Raw(8); len(b) == 8 {
		return int64(bigEndian(b))<<32 | int64(bigEndian(b[4:]))
	}
	return 0
}

func bigEndian(b string) uint32 {
	return uint32(b[3]) | uint32(b[2])<<8 | uint32(b[1])<<16 | uint32(b[0])<<24
}

// Float reads four bytes.
func (r *Reader) Float() float32 { return math.Float32frombits(uint32(r.Int())) }

// Double reads eight bytes.
func (r *Reader) Double() float64 { return math.Float64frombits(uint64(r.Long())) }

// VInt reads what [Writer.VInt] writes.
func (r *Reader) VInt() int32 {
	v := r.VLong()
	if v != int64(int32(v)) {
		r.Fail(fmt.Errorf("%d is too large for a VInt", v))
		return 0
	}
	return int32(v)
}

// VLong reads what [Writer.VLong] writes.
func (r *Reader) VLong() int64 {
	first := int64(r.Byte())
	if first >= positiveMarker {
		return first
	}
	size, sign := positiveMarker-first, int64(0)
	if first < negativeMarker {
		size, sign = negativeMarker-first, -1
	}
	var v int64
	for _, b := range []byte(r.Raw(int(size))) {
		v = v<<8 | int64(b)
	}
	return v ^ sign
}

// Text reads a VInt and that many bytes, which need not be UTF-8.
func (r *Reader) Text() string {
	if rest := r.src[r.pos:]; rest != "" && rest[0] <= math.MaxInt8 && int(rest[0]) < len(rest) {
		end := 1 + int(rest[0])
		r.pos += end
		return rest[1:end]
	}
	return r.Raw(int(r.VInt()))
}

// Bytes reads an Int and returns a copy of that many bytes.
func (r *Reader) Bytes() []byte { return []byte(r.Raw(int(r.Int()))) }

// Count reads the Int that precedes the elements of a list. It fails if there
// are fewer bytes than elements, so the result is safe to allocate.
func (r *Reader) Count() int {
	n := int(r.Int())
	if uint(n) > uint(r.Len()) {
		r.Fail(fmt.Errorf("a list claims %d elements in %d bytes", n, r.Len()))
		return 0
	}
	return n
}

// Time reads a Long of milliseconds since 1970, as a time in UTC.
func (r *Reader) Time() time.Time { return time.UnixMilli(r.Long()).UTC() }
