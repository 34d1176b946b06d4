//go:build !linux

package shuffle

import "os"

func preferHugePages([]byte) {}

func diskBackedTempDir() string { return os.TempDir() }
