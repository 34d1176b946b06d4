// Package harness makes inputs, builds programs, times them side by side and checks what they write.
package harness

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reducegen/reducegen/bench/internal/inputs"
)

// A Dir keeps inputs, programs and results. Inputs are reused from run to run.
type Dir string

// DefaultDir is where benchmarks work unless they are told otherwise.
func DefaultDir() string { return filepath.Join(os.TempDir(), "reducegen-bench") }

// Path returns the path of a name in d.
func (d Dir) Path(name ...string) string {
	return filepath.Join(append([]string{string(d)}, name...)...)
}

// Input returns the path of a file of n generated rows, and writes it if it is not there.
func (d Dir) Input(name string, generate inputs.Generator, n int, seed uint64) (string, error) {
	path := d.Path(fmt.Sprintf("%d-%d-%s", n, seed, name))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	file, err := os.Create(path + ".partial")
	if err != nil {
		return "", err
	}
	w := bufio.NewWriterSize(file, 1<<20)
	generate(w, rand.New(rand.NewPCG(seed, 0)), n)
	if err := errors.Join(w.Flush(), file.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(file.Name(), path)
}

// Build compiles a program of the project, such as "examples/sales" or "bench/jobs", and returns its path.
func (d Dir) Build(pkg string) (string, error) {
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/reducegen/reducegen").Output()
	if err != nil {
		return "", fmt.Errorf("find the project: %w; run this from its bench directory", err)
	}
	program, err := filepath.Abs(d.Path("bin", filepath.Base(pkg)))
	if err == nil {
		_, err = Time(exec.Command("go", "-C", filepath.Join(strings.TrimSpace(string(root)), pkg), "build", "-o", program))
	}
	return program, err
}

// Installed reports whether a program is on the PATH.
func Installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}
