//go:build !linux && !darwin

package disk

import (
	"errors"
	"os"
)

func exchange(string, string) error { return errors.ErrUnsupported }

func startSync(*os.File, int64, int64) {}

func widenPipe(uintptr) {}
