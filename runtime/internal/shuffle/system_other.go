//go:build !linux

package shuffle

import "os"

func diskBackedTempDir() string { return os.TempDir() }
