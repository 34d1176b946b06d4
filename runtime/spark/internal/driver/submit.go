package driver

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

//go:embed driver.py
var script []byte

// The files of an application's directory, which only its user can enter. driver.py knows the last two.
const (
	scriptName = "driver.py"
	BinaryName = "reducegen-job"
	SocketName = "socket"
)

// patience is how long spark-submit has to give its executors back before it is killed.
const patience = 10 * time.Second

// An Application is a running spark-submit, and the link to its driver.
type Application struct {
	dir, log string
	keepLog  bool

	process *os.Process
	exited  chan struct{}
	conn    net.Conn
	replies *json.Decoder
}

// Find returns the path of spark-submit.
func Find() (string, error) {
	if errUnsupported != nil {
		return "", errUnsupported
	}
	path, err := exec.LookPath("spark-submit")
	if home := os.Getenv("SPARK_HOME"); err != nil && home != "" {
		path, err = exec.LookPath(filepath.Join(home, "bin", "spark-submit"))
	}
	if err != nil {
		return "", errors.New("spark-submit is not on the PATH or in $SPARK_HOME/bin; " +
			"install Java 17 and Spark, for example with `pip install pyspark` or `conda install -c conda-forge pyspark`")
	}
	return path, nil
}

// Start submits an application whose tasks run this program. It must be stopped.
func Start(ctx context.Context, submit, master string, extra []string) (_ *Application, err error) {
	a := &Application{exited: make(chan struct{})}
	defer func() {
		if err != nil {
			a.Stop()
		}
	}()
	if err := a.lay(); err != nil {
		return nil, fmt.Errorf("spark: %w", err)
	}
	listener, err := net.Listen("unix", filepath.Join(a.dir, SocketName))
	if err != nil {
		return nil, fmt.Errorf("spark: %w; set TMPDIR to a local directory with a short path", err)
	}
	defer listener.Close()
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()

	// Of two values for a flag the later holds, and the driver must be on this machine.
	args := slices.Concat([]string{"--name", filepath.Base(os.Args[0])}, extra,
		[]string{"--master", master, "--deploy-mode", "client", filepath.Join(a.dir, scriptName), a.dir})
	if err := a.launch(exec.Command(submit, args...), func() { _ = listener.Close() }); err != nil {
		return nil, fmt.Errorf("spark: %w", err)
	}
	a.conn, err = listener.Accept()
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil:
		return nil, a.blame("spark-submit did not start the application: " + a.complaint())
	}
	a.replies = json.NewDecoder(a.conn)
	return a, nil
}

// lay makes the application's directory. The binary is copied, so that it can be rebuilt while the job runs.
func (a *Application) lay() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	if a.dir, err = os.MkdirTemp("", "reducegen-spark-"); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(a.dir, BinaryName), binary, 0o755), os.WriteFile(filepath.Join(a.dir, scriptName), script, 0o644))
}

func (a *Application) launch(cmd *exec.Cmd, onExit func()) error {
	log, err := os.CreateTemp("", "reducegen-spark-*.log")
	if err != nil {
		return err
	}
	defer log.Close()
	a.log, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log.Name(), log, log, ownGroup()
	if err := cmd.Start(); err != nil {
		return err
	}
	a.process = cmd.Process
	go func() {
		defer close(a.exited)
		_ = cmd.Wait() // the replies say how the job went
		killGroup(a.process)
		onExit()
	}()
	return nil
}

// Log returns the file that holds what Spark prints. Stop removes it unless an error has named it.
func (a *Application) Log() string { return a.log }

// Stop ends the application, and returns once its processes on this machine are gone.
func (a *Application) Stop() {
	if a.conn != nil {
		_ = a.conn.Close() // which is the driver's signal to leave
	} else if a.process != nil {
		killGroup(a.process) // it has no executors yet
	}
	if a.process != nil {
		overdue := time.AfterFunc(patience, func() { killGroup(a.process) })
		<-a.exited
		overdue.Stop()
	}
	// What cannot be removed is only litter in the temporary directory.
	_ = os.RemoveAll(a.dir)
	if !a.keepLog {
		_ = os.Remove(a.log)
	}
}

var complaintLine = regexp.MustCompile(`(?m)^(Exception in thread "main" |Error: )(.*)`)

// complaint returns the line of the log that is most likely to say why nothing started.
func (a *Application) complaint() string {
	log, err := os.ReadFile(a.log)
	if err != nil {
		return err.Error()
	}
	if match := complaintLine.FindSubmatch(log); match != nil {
		return string(match[2])
	}
	log = bytes.TrimSpace(log)
	return string(log[bytes.LastIndexByte(log, '\n')+1:]) + "; see whether spark-submit --version works, as one from pip or conda needs its own Python first on the PATH"
}
