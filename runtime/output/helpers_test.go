package output_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/internal/sample"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func write[T any](t testing.TB, out reduce.Output[T], records ...T) error {
	_, err := reduce.Run(t.Context(), input.Seq(slices.Values(records)), out)
	return err
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "out") }

// pairs returns n records, in order of either field.
func pairs(n int) (records []sample.Pair) {
	for i := range n {
		records = append(records, sample.Pair{A: fmt.Sprintf("a%02d", i*10/n), B: fmt.Sprintf("b \"%06d\",\n", i)})
	}
	return records
}

// tree returns the text of every file under root, hidden or not, by its name.
func tree(t testing.TB, root string) map[string]string {
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		files[name] = string(text)
		return err
	}))
	return files
}
