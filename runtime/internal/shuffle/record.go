package shuffle

import (
	"encoding/binary"
	"math/bits"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// MaxRecord is the size limit of one encoded record.
const MaxRecord = 1 << 30

// A Record is a key and its value. Its strings stay valid for ever, and each
// keeps the block that it was read from alive.
type Record struct {
	data             string
	groupEnd, keyEnd uint32
}

// Group returns the part of the key that says which group the record is in.
func (r Record) Group() string { return r.data[:r.groupEnd] }

// Key returns the whole key.
func (r Record) Key() string { return r.data[:r.keyEnd] }

// Value returns what follows the key.
func (r Record) Value() string { return r.data[r.keyEnd:] }

// A frame is a header and a record. The usual header is where the group ends
// (1 byte), where the key ends (1) and where the value ends (2). A record too
// long for that has four bytes of 0xFF, and then 4 bytes for each of the three.
const (
	shortHeader = 4
	longHeader  = 16
	longMark    = 0xFFFFFFFF

	// Keys are read a word at a time, so every buffer of frames has this much room after the last.
	slack = 8
)

// frame holds offsets into a buffer of frames.
type frame struct{ start, keyEnd, end int }

func frameAt(buf []byte, at int) frame {
	h := binary.LittleEndian.Uint32(buf[at:])
	if h == longMark {
		ends := binary.LittleEndian.Uint64(buf[at+8:])
		at += longHeader
		return frame{at, at + int(uint32(ends)), at + int(ends>>32)}
	}
	at += shortHeader
	return frame{at, at + int(uint8(h>>8)), at + int(h>>16)}
}

func (f frame) key(buf []byte) string { return raw.String(buf[f.start:f.keyEnd]) }

// whole returns the frame with its header.
func (f frame) whole(buf []byte) []byte {
	if isShort(f.keyEnd-f.start, f.end-f.start) {
		return buf[f.start-shortHeader : f.end]
	}
	return buf[f.start-longHeader : f.end]
}

func isShort(key, size int) bool { return key < 0xFF && size <= 0xFFFF }

func (f frame) record(buf []byte) Record {
	key, group := f.keyEnd-f.start, uint32(buf[f.start-shortHeader])
	if !isShort(key, f.end-f.start) {
		group = binary.LittleEndian.Uint32(buf[f.start-longHeader+4:])
	}
	return Record{raw.String(buf[f.start:f.end]), group, uint32(key)}
}

// finishFrame fills in the short header at buf[at:], whose record runs to the
// end of buf, and makes it a long one if it must.
func finishFrame(buf []byte, at, groupEnd, keyEnd int) []byte {
	start := at + shortHeader
	group, key, size := groupEnd-start, keyEnd-start, len(buf)-start
	if isShort(key, size) {
		binary.LittleEndian.PutUint32(buf[at:], uint32(group|key<<8|size<<16))
		return buf
	}
	buf = append(buf, make([]byte, longHeader-shortHeader)...)
	copy(buf[at+longHeader:], buf[start:])
	for i, field := range [...]uint32{longMark, uint32(group), uint32(key), uint32(size)} {
		binary.LittleEndian.PutUint32(buf[at+4*i:], field)
	}
	return buf
}

// Sorting and merging both compare keys one column at a time: as many bytes as
// fit in a word beside what else they must carry.
const (
	columnBytes = 5
	columnShift = 64 - 8*columnBytes
)

// column returns the column at buf[at:] in the high bits of a word, with zeros for what lies from end on.
func column(buf []byte, at, end int) uint64 {
	kept := uint(min(end-at, columnBytes))
	return binary.BigEndian.Uint64(buf[at:]) &^ (^uint64(0) >> (8 * kept & 63))
}

// sharedPrefix returns how many of their first n bytes a and b have in common.
func sharedPrefix(a, b []byte, n int) int {
	for i := 0; i < n; i += 8 {
		if diff := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]); diff != 0 {
			return min(i+bits.TrailingZeros64(diff)>>3, n)
		}
	}
	return n
}
