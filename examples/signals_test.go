//go:build unix

package examples_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// manyLines is several times what -memory 1MiB holds.
func manyLines() string {
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "%06d\t%060d\n", i*7919%100_000, i)
	}
	return text.String()
}

func names(t *testing.T, dir string) (names []string) {
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}

func TestASignalLeavesNoSpillAndNoOutput(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			tmp, dir := t.TempDir(), t.TempDir()
			out := filepath.Join(dir, "out")
			cmd := command("sort", "-in", "-", "-out", out, "-tmp", tmp, "-memory", "1MiB")
			stdin, err := cmd.StdinPipe()
			require.NoError(t, err)
			require.NoError(t, cmd.Start())
			_, err = io.WriteString(stdin, manyLines()) // the job has spilled, and waits for more
			require.NoError(t, err)
			require.NoError(t, cmd.Process.Signal(signal))
			require.Error(t, cmd.Wait())

			assert.Empty(t, names(t, tmp))
			assert.NoDirExists(t, out)
			if signal == syscall.SIGINT {
				assert.Equal(t, 1, cmd.ProcessState.ExitCode())
				assert.Empty(t, names(t, dir))
			}
			run(t, "sort", append(samples["sort"], "-out", out)...)
			assert.Equal(t, []string{"out"}, names(t, dir))
		})
	}
}

func TestAClosedStandardOutputEndsTheJobQuietly(t *testing.T) {
	var stderr strings.Builder
	cmd := command("sort", "-in", "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(manyLines()), &stderr
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	first, err := bufio.NewReader(stdout).ReadString('\t')
	require.NoError(t, err)
	require.NoError(t, stdout.Close())
	require.Error(t, cmd.Wait())
	assert.Equal(t, "000000\t", first)
	assert.Equal(t, 1, cmd.ProcessState.ExitCode())
	assert.Empty(t, stderr.String())
}

// limited runs the sort example on 200 files under a limit of the shell's ulimit.
func limited(t *testing.T, limit string) (dir string, output []byte, err error) {
	in, dir, lines := t.TempDir(), t.TempDir(), strings.SplitAfter(manyLines(), "\n")
	for i := range 200 {
		require.NoError(t, os.WriteFile(filepath.Join(in, fmt.Sprint(i)), []byte(strings.Join(lines[500*i:][:500], "")), 0o600))
	}
	output, err = exec.Command("sh", "-c", "ulimit "+limit+`; exec "$@"`, "sh", filepath.Join(bin, "sort"),
		"-in", in, "-out", filepath.Join(dir, "out"), "-memory", "1MiB", "-workers", "8").CombinedOutput()
	return dir, output, err
}

func TestThirtyTwoDescriptorsAreEnough(t *testing.T) {
	dir, output, err := limited(t, "-n 32")
	require.NoError(t, err, "%s", output)
	assert.Len(t, read(t, dir, "out", "part-r-00000"), len(manyLines()))
}

func TestNoRoomToWriteIsAnError(t *testing.T) {
	dir, output, err := limited(t, "-f 1000")
	require.Error(t, err)
	assert.Regexp(t, "^sort: spill: .*file too large; choose another directory", string(output))
	assert.Empty(t, names(t, dir))
}
