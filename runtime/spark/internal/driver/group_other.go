//go:build !unix

package driver

import (
	"errors"
	"os"
	"syscall"
)

var errUnsupported = errors.New("the nodes run this very binary, so a job on Spark must start on their kind of system, Linux or macOS")

func ownGroup() *syscall.SysProcAttr { return nil }

func killGroup(*os.Process) {}
