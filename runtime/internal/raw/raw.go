// Package raw holds the runtime's uses of unsafe, each with the reason it is sound.
package raw

import "unsafe"

// String returns b as a string without copying it. That is sound as long as
// nobody writes to b again, so it is used on blocks that are never reused, and
// on scratch bytes only while the string is in the caller's hands alone.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes returns the bytes of s without copying them. That is sound as long as
// they are only read.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
