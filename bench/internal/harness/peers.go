package harness

import (
	_ "embed"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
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

// HadoopClassPath returns Hadoop's client jars from the pyspark whose spark-submit is on the PATH.
func HadoopClassPath() (string, error) {
	submit, err := exec.LookPath("spark-submit")
	if err != nil {
		return "", err
	}
	var jars []string
	for _, name := range []string{"hadoop-client-api", "hadoop-client-runtime", "slf4j-api", "jcl-over-slf4j", "snappy-java", "lz4-java"} {
		found, _ := filepath.Glob(filepath.Join(filepath.Dir(submit), "../lib/python*/site-packages/pyspark/jars", name+"-*.jar"))
		if len(found) == 0 {
			return "", errors.New("no " + name + " jar beside " + submit)
		}
		jars = append(jars, found[0])
	}
	return strings.Join(jars, ":"), nil
}

// Hadoop compiles the reference workloads for Hadoop, and returns the class path on which "HadoopJobs" runs.
func (d Dir) Hadoop() (string, error) {
	jars, err := HadoopClassPath()
	if err != nil {
		return "", err
	}
	classes, source := d.Path("hadoop"), d.Path("hadoop", "HadoopJobs.java")
	if err := errors.Join(os.MkdirAll(classes, 0o755), os.WriteFile(source, hadoopJobs, 0o644)); err != nil {
		return "", err
	}
	_, err = Time(exec.Command("javac", "-cp", jars, "-d", classes, source))
	return jars + ":" + classes, err
}
