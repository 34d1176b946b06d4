package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

func exchange(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }

func startSync(*os.File, int64, int64) {}

func widenPipe(uintptr) {}
