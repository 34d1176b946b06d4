// Package raw holds the runtime's uses of unsafe, each with the reason it is sound.
package raw

import (
	"encoding/binary"
	"unsafe"
)

// String returns b as a string without copying it. That is sound as long as
// nobody writes to b again, so it is used on blocks that are never reused, and
// on scratch bytes only while the string is in the caller's hands alone.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes returns the bytes of s without copying them. That is sound as long as
// they are only read.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// Head returns the 16 bytes at the start of s, lowest first, or false if it
// cannot. Those past the end of s are arbitrary, so the caller masks them, and
// then has no branch on the length to mispredict. Reading them is sound because
// they lie in the same page as the first byte, as in the runtime's own hash functions.
//
//go:nocheckptr
//go:norace
func Head(s string) (lo, hi uint64, ok bool) {
	const smallestPage = 4096
	p := unsafe.Pointer(unsafe.StringData(s))
	if len(s) == 0 || uintptr(p)%smallestPage > smallestPage-16 {
		return 0, 0, false
	}
	head := (*[16]byte)(p)
	return binary.LittleEndian.Uint64(head[:]), binary.LittleEndian.Uint64(head[8:]), true
}
