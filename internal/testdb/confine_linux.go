package testdb

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
)

// confine makes a command end with this process. The servers refuse to run as
// root, so root gives the command, and the files in its directory, to nobody.
func confine(cmd *exec.Cmd, crash os.Signal) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: crash.(syscall.Signal)}
	if os.Geteuid() != 0 {
		return nil
	}
	const nobody = 65534
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	files, err := filepath.Glob(filepath.Join(cmd.Dir, "*"))
	for _, file := range append(files, cmd.Dir) {
		if err == nil {
			err = os.Chown(file, nobody, nobody)
		}
	}
	return err
}
