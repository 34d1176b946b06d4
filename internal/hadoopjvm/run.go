package hadoopjvm

import (
	"bytes"
	"os/exec"
	"testing"
)

// Run runs java with Hadoop on its classpath, and returns its standard output.
// It skips the test if Hadoop is not installed, and fails it if java fails.
func Run(t testing.TB, args ...string) string {
	t.Helper()
	classpath, err := Classpath()
	if err != nil {
		t.Skip(err)
	}
	options := []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8", "-cp", classpath}
	java := exec.CommandContext(t.Context(), "java", append(options, args...)...)
	var stderr bytes.Buffer
	java.Stderr = &stderr
	stdout, err := java.Output()
	if err != nil {
		t.Fatalf("java: %v\n%s", err, &stderr)
	}
	return string(stdout)
}
