package raw

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// PreferHugePages asks for s to lie in huge pages, which spare page faults and
// TLB misses. Viewing s as bytes is sound, as they are neither read nor written.
func PreferHugePages[T any](s []T) {
	const hugePage = 2 << 20
	size := len(s) * int(unsafe.Sizeof(*new(T)))
	if size < hugePage {
		return
	}
	start := unsafe.Pointer(unsafe.SliceData(s))
	toPage := int(-uintptr(start) % uintptr(os.Getpagesize()))
	_ = unix.Madvise(unsafe.Slice((*byte)(start), size)[toPage:], unix.MADV_HUGEPAGE) // only a hint
}
