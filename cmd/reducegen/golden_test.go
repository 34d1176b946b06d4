package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reducegen": main})
}

// TestGolden compares, vets and tests each package in testdata/golden. The go
// command's patterns pass over testdata, so the packages are named one by one.
func TestGolden(t *testing.T) {
	t.Chdir("../..")
	dirs, err := filepath.Glob("testdata/golden/*")
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for i := range dirs {
		dirs[i] = "./" + filepath.ToSlash(dirs[i])
	}
	var out strings.Builder
	status := (&command{stdout: &out, stderr: &out}).main(append([]string{fmt.Sprint("-check=", !*update)}, dirs...))
	require.Zero(t, status, "%s\nIf the change is right, run this test with -update.", &out)
	goCommand(t, append([]string{"vet"}, dirs...)...)
	goCommand(t, append([]string{"test", "-vet=off"}, dirs...)...)
}

func goCommand(t *testing.T, args ...string) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	require.NoError(t, err, "%s", out)
}

// TestErrors runs the cases whose source has mistakes.
func TestErrors(t *testing.T) { runScripts(t, "errors") }

// TestScripts runs the cases that change a package or call the command in other ways.
func TestScripts(t *testing.T) { runScripts(t, "scripts") }

func runScripts(t *testing.T, dir string) {
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	goEnv, err := exec.CommandContext(t.Context(), "go", "env", "GOCACHE", "GOMODCACHE").Output()
	require.NoError(t, err)
	caches := strings.Split(string(goEnv), "\n")
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(root, "testdata", dir),
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"replace": replace, "stale": stale},
		Setup: func(env *testscript.Env) error {
			env.Setenv("GOCACHE", caches[0])
			env.Setenv("GOMODCACHE", caches[1])
			env.Setenv("GOPROXY", "off")
			return writeModule(env.WorkDir, root)
		},
	})
}

// replace is the script command "replace FILE OLD NEW".
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}

// stale is the script command "stale OLD NEW": job.go, with that change from good.txt, must not build.
func stale(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs("job.go"), []byte(ts.ReadFile("good.txt")), 0o666))
	replace(ts, false, append([]string{"job.go"}, args...))
	if ts.Exec("go", "build") == nil || !strings.Contains(ts.ReadFile("stderr"), "changed_RunGoGenerate") {
		ts.Fatalf("the compiler did not ask for go generate")
	}
}

// writeModule makes dir the module example.com/job, which uses the checkout at root.
func writeModule(dir, root string) error {
	const module = "github.com/reducegen/reducegen"
	for _, name := range []string{"go.mod", "go.sum"} {
		data, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		text := strings.Replace(string(data), "module "+module,
			fmt.Sprintf("module example.com/job\nrequire %s v0.0.0\nreplace %[1]s => %q", module, root), 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
