package harness

import (
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/reducegen/reducegen/internal/hadoopjvm"
)

// DuckDB returns the command that runs a script, which finds its files with getenv('IN') and getenv('OUT').
func DuckDB(script, in, out string) *exec.Cmd {
	cmd := exec.Command("duckdb", "-bail", "-c", script)
	cmd.Env = append(os.Environ(), "IN="+in, "OUT="+out)
	cmd.Dir = filepath.Dir(out) // where it spills
	return cmd
}

//go:embed HadoopJobs.java
var hadoopJobs []byte

// Hadoop compiles the reference workloads for Hadoop, and returns the class path on which "HadoopJobs" runs.
func (d Dir) Hadoop() (string, error) { return d.Java("HadoopJobs.java", hadoopJobs) }

// Java compiles a source file against Hadoop, and returns the class path on which it runs.
func (d Dir) Java(name string, text []byte) (string, error) {
	jars, err := hadoopjvm.Classpath()
	if err != nil {
		return "", err
	}
	classes, source := d.Path("hadoop"), d.Path("hadoop", name)
	if err := errors.Join(os.MkdirAll(classes, 0o755), os.WriteFile(source, text, 0o644)); err != nil {
		return "", err
	}
	_, err = Time(exec.Command("javac", "-cp", jars, "-d", classes, source))
	return jars + ":" + classes, err
}
