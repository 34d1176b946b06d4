package codec

import (
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

// MaxDepth is how deeply the values of a recursive type may nest.
const MaxDepth = 10_000

var (
	// ErrCorrupt is wrapped by every error from decoding.
	ErrCorrupt = errors.New("corrupt data")
	// ErrTooDeep is returned for a value that holds a cycle or nests more than MaxDepth levels.
	ErrTooDeep = fmt.Errorf("value holds a cycle or nests more than %d levels; keep long chains in a slice", MaxDepth)

	errShort    = errors.New("it ends too soon")
	errTrailing = errors.New("bytes are left over")
	errRange    = errors.New("a number is out of range")
	errEscape   = errors.New("a string has a bad escape")
)

// A Decoder reads the fields of a record, key or value in turn. After the first
// failure every read returns zero, so that a caller checks only once, at the end.
type Decoder struct {
	src     string
	pos     int
	invert  uint64 // all ones within a descending field
	claimed int    // bytes that slices and maps have promised, which bounds what they allocate
	err     error
	errPos  int
}

// NewDecoder returns a decoder of src. The strings that it reads share memory with src.
func NewDecoder(src string) *Decoder { return &Decoder{src: src} }

// Finish returns the first failure, or an error if any bytes are unread. The
// name says what was being decoded.
func (d *Decoder) Finish(name string) error {
	if d.err == nil && d.pos == len(d.src) {
		return nil
	}
	return d.describe(name)
}

func (d *Decoder) describe(name string) error {
	d.fail(errTrailing)
	return fmt.Errorf("decode %s: %w at byte %d of %d: %w", name, ErrCorrupt, d.errPos, len(d.src), d.err)
}

func (d *Decoder) fail(cause error) {
	if d.err == nil {
		d.err, d.errPos = cause, d.pos
	}
	d.pos = len(d.src)
}

// TooDeep fails the decoder and returns true if depth is past MaxDepth.
func (d *Decoder) TooDeep(depth int) bool {
	if depth > MaxDepth {
		d.fail(ErrTooDeep)
	}
	return depth > MaxDepth
}

func (d *Decoder) take(n uint64) string {
	rest := d.src[d.pos:]
	if n > uint64(len(rest)) {
		d.fail(errShort)
		return ""
	}
	d.pos += int(n)
	return rest[:n]
}

// Bool reads what AppendBool wrote.
func (d *Decoder) Bool() bool {
	s := d.take(1)
	if s == "" {
		return false
	}
	c := s[0] ^ byte(d.invert)
	if c > 1 {
		d.fail(errRange)
	}
	return c == 1
}

// Float32 reads what AppendFloat32 wrote.
func (d *Decoder) Float32() float32 {
	if s := d.take(4); len(s) == 4 {
		return math.Float32frombits(bits.ReverseBytes32(load32(s)))
	}
	return 0
}

// Float64 reads what AppendFloat64 wrote.
func (d *Decoder) Float64() float64 { return math.Float64frombits(d.fixed64()) }

func (d *Decoder) fixed64() uint64 {
	if s := d.take(8); len(s) == 8 {
		return bits.ReverseBytes64(word.Load(s)) ^ d.invert
	}
	return 0
}

// Complex reads what AppendComplex wrote.
func (d *Decoder) Complex() complex128 { return complex(d.Float64(), d.Float64()) }

// Text reads what AppendString wrote.
func (d *Decoder) Text() string {
	if rest := d.src[d.pos:]; rest != "" {
		if n := int(rest[0] - smallZero); n < smallLimit && n < len(rest) {
			d.pos += 1 + n
			return rest[1 : 1+n]
		}
	}
	return d.take(d.Uint64())
}

// Bytes returns a copy of what AppendBytes wrote.
func (d *Decoder) Bytes() []byte {
	n := d.length(1)
	if n < 0 {
		return nil
	}
	return []byte(d.take(uint64(n)))
}

// Fill reads an array of bytes, which has no length before it.
func (d *Decoder) Fill(array []byte) {
	copy(array, d.take(uint64(len(array))))
	if d.invert != 0 {
		Invert(array)
	}
}

// MakeSlice reads what AppendLen wrote and returns a slice of that length, or
// nil. Each element takes at least elemSize bytes of the input.
func MakeSlice[S ~[]E, E any](d *Decoder, elemSize int) S {
	n := d.length(elemSize)
	if n < 0 {
		return nil
	}
	return make(S, n)
}

// MakeMap reads what AppendLen wrote, sets m to an empty map or nil, and returns
// how many entries follow. Each takes at least entrySize bytes of the input.
func MakeMap[M ~map[K]V, K comparable, V any](d *Decoder, m *M, entrySize int) int {
	n := d.length(entrySize)
	if n < 0 {
		*m = nil
		return 0
	}
	*m = make(M, n)
	return n
}

// length returns -1 for nil, and for a length that the input is too short to hold.
func (d *Decoder) length(elemSize int) int {
	n := d.Int()
	switch {
	case d.err != nil || n == -1:
		return -1
	case uint(n) > uint(len(d.src)) || uint64(n)*uint64(elemSize) > uint64(len(d.src)-d.claimed):
		d.fail(errShort)
		return -1
	}
	d.claimed += n * elemSize
	return n
}
