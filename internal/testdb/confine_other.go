//go:build !linux

package testdb

import (
	"os"
	"os/exec"
)

func confine(*exec.Cmd, os.Signal) error { return nil }
