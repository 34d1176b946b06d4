package raw

import (
	"os"
	"syscall"
	"unsafe"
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
	_ = syscall.Madvise(unsafe.Slice((*byte)(start), size)[toPage:], syscall.MADV_HUGEPAGE) // only a hint
}
