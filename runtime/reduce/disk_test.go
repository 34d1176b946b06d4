package reduce_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reduce/internal/fixture"
)

// tree returns the text of every file under dir, and "" for every directory.
func tree(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		var text []byte
		if err == nil && !entry.IsDir() {
			text, err = os.ReadFile(filepath.Join(dir, name))
		}
		files[name] = string(text)
		return err
	}))
	return files
}

func TestEveryFileOperationMayFail(t *testing.T) {
	const names = 20
	text := "name,count,first\n"
	for _, v := range tallies(300, names) {
		text += fmt.Sprintf("%s,%d,%d\n", v.Name+strings.Repeat("-", 100), v.Count, v.First)
	}
	in := filepath.Join(t.TempDir(), "in.csv")
	require.NoError(t, os.WriteFile(in, []byte(text), 0o600))
	job := reduce.By(input.CSV(fixture.TallyRecord, in), fixture.TallyByName, countTallies)

	for mode, opts := range map[string][]output.Option{"new": nil, "replace": {output.Replace()}, "append": {output.Append()}} {
		t.Run(mode, func(t *testing.T) {
			// attempt runs the job in a fresh directory, with its nth operation failing.
			attempt := func(n int64) (before, after map[string]string, operations int64, err error) {
				dir := t.TempDir()
				out := filepath.Join(dir, "out")
				if opts != nil {
					_, err := reduce.Run(t.Context(), from(tallies(1, 1)), output.Text(fixture.TallyRecord, out))
					require.NoError(t, err)
				}
				before = tree(t, dir)
				var count atomic.Int64
				ctx := disk.WithFault(t.Context(), func(string, string) error {
					if count.Add(1) == n {
						return errInjected
					}
					return nil
				})
				counters, err := reduce.Run(ctx, job, output.Text(fixture.TallyRecord, out, opts...), reduce.Memory(1), reduce.Workers(2), reduce.TempDir(dir))
				if err == nil {
					require.Positive(t, counters.SpilledRecords)
					require.EqualValues(t, names, counters.OutputRecords)
				}
				return before, tree(t, dir), count.Load(), err
			}

			_, want, operations, err := attempt(0)
			require.NoError(t, err)
			failures := int64(0)
			for n := int64(1); n <= operations; n++ {
				before, after, _, err := attempt(n)
				if err == nil {
					require.Subset(t, after, want, "operation %d", n) // with the result committed, tidying up may fail
					continue
				}
				failures++
				require.ErrorIs(t, err, errInjected, "operation %d", n)
				require.Equal(t, before, after, "operation %d: %v", n, err)
			}
			require.Greater(t, failures, operations/2)
			t.Logf("%d of %d faults failed the job", failures, operations)
		})
	}
}

var errInjected = errors.New("injected fault")
