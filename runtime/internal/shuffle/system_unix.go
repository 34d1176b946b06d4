//go:build unix

package shuffle

import (
	"os"

	"golang.org/x/sys/unix"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// A run smaller than this is not worth a mapping of its own.
const minMapped = 64 << 10

// mapMemory returns memory that the collector does not count, and so does not double.
func mapMemory(size int) ([]byte, error) {
	if size < minMapped {
		return make([]byte, size), nil
	}
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	raw.PreferHugePages(memory)
	return memory, err
}

func unmapMemory(memory []byte) {
	if len(memory) >= minMapped {
		_ = unix.Munmap(memory) // fails only for memory that was never mapped
	}
}

func createNameless(d disk.Disk, name string, flag int) (*disk.File, error) {
	file, err := d.OpenFile(name, flag, 0o600)
	if err != nil {
		return nil, err
	}
	if err := os.Remove(name); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}
