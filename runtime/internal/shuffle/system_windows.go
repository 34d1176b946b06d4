package shuffle

import (
	"golang.org/x/sys/windows"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

func mapMemory(size int) ([]byte, error) { return make([]byte, size), nil }

func unmapMemory([]byte) {}

func createNameless(d disk.Disk, name string, flag int) (*disk.File, error) {
	return d.OpenFile(name, flag|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
