package shuffle

import (
	"os"

	"golang.org/x/sys/unix"
)

// diskBackedTempDir avoids a tmpfs, where a spill would only move from one part of memory to another.
func diskBackedTempDir() string {
	var fs unix.Statfs_t
	if dir := os.TempDir(); unix.Statfs(dir, &fs) != nil || fs.Type != unix.TMPFS_MAGIC {
		return dir
	}
	return "/var/tmp"
}
