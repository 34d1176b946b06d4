//go:build unix

package commit

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

const victim = "victim"

// TestMain lets the test binary stand in for a job that is killed: victim CHANGE DIR N.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != victim {
		os.Exit(m.Run())
	}
	n, _ := strconv.Atoi(os.Args[4])
	_, err := changes[os.Args[2]].make(context.Background(), os.Args[3], n, func() error { return syscall.Kill(os.Getpid(), syscall.SIGKILL) })
	if err != nil {
		fmt.Println(err)
	}
}

func TestAJobMayBeKilledAtAnyOperation(t *testing.T) {
	for _, name := range []string{"create", "replace", "replace a file", "two renames", "append"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := changes[name]
			for n, killed := 1, true; killed; n++ {
				dir := c.before.create(t)
				said, err := exec.Command(os.Args[0], victim, name, dir, strconv.Itoa(n)).CombinedOutput()
				require.Empty(t, string(said))
				killed = err != nil

				visible := filesIn(t, dir)
				maps.DeleteFunc(visible, func(name, _ string) bool { return strings.HasPrefix(name, ".") })
				want := c.before
				if maps.Equal(visible, c.after) || !killed {
					want = c.after
				}
				if len(visible) > 0 || !c.twoRenames { // between two renames there is nothing to see
					require.Equal(t, want, visible, "operation %d", n)
				}

				next := New(Target{Path: filepath.Join(dir, "out"), Mode: max(c.target.Mode, Replace), Single: c.target.Single})
				token, err := next.Begin(t.Context())
				require.NoError(t, err)
				require.NoError(t, next.Abort(t.Context(), token))
				require.Equal(t, want, filesIn(t, dir), "after operation %d and the next job", n)
			}
		})
	}
}
