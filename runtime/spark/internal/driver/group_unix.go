//go:build unix

package driver

import (
	"os"
	"syscall"
)

var errUnsupported error

// ownGroup keeps a terminal's Ctrl-C from reaching Spark first, which would then look like its failure.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // fails if all have left
}
