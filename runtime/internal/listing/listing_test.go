package listing_test

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/listing"
)

func enter(t *testing.T) {
	tree := fstest.MapFS{
		"empty":      {Mode: fs.ModeDir},
		"linked/day": {Mode: fs.ModeSymlink, Data: []byte("../logs/2026")},
		"loop/back":  {Mode: fs.ModeSymlink, Data: []byte(".")},
		"broken/a":   {Mode: fs.ModeSymlink, Data: []byte("gone")},
	}
	for name := range strings.FieldsSeq(`logs/a.csv logs/b.txt logs/2026/c.csv logs/2026/03/d.csv logs/_tmp/e.csv logs/.f.csv logs/_g.csv
		odd/[1].csv odd/1.csv result/_SUCCESS loop/h.csv _hidden/i.csv`) {
		tree[name] = &fstest.MapFile{Data: []byte(name)}
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS(".", tree))
}

func TestMatch(t *testing.T) {
	enter(t)
	const all = "logs/2026/03/d.csv logs/2026/c.csv logs/a.csv logs/b.txt"
	for pattern, want := range map[string]string{
		"logs/a.csv":       "logs/a.csv",
		"logs":             all,
		"logs/":            all,
		"logs/*":           all,
		"logs/**":          all,
		"logs/*.csv":       "logs/a.csv",
		"./logs/?.{csv,x}": "logs/a.csv",
		"logs/**/*.csv":    "logs/2026/03/d.csv logs/2026/c.csv logs/a.csv",
		"logs/_g.csv":      "logs/_g.csv",
		"logs/_*.csv":      "logs/_g.csv",
		"*/_tmp/*":         "logs/_tmp/e.csv",
		"_hidden":          "_hidden/i.csv",
		"odd/[1].csv":      "odd/[1].csv",
		"odd/[12].csv":     "odd/1.csv",
		"linked":           "linked/day/03/d.csv linked/day/c.csv",
		"linked/*/c.csv":   "linked/day/c.csv",
		"linked/**/d.csv":  "linked/day/03/d.csv",
		"loop/**/*.csv":    "loop/h.csv",
		"loop/**/h.csv":    "loop/h.csv",
		"result":           "",
	} {
		files, err := listing.Match(t.Context(), pattern)
		assert.NoError(t, err, pattern)
		var names []string
		for _, f := range files {
			names = append(names, filepath.ToSlash(f.Name))
		}
		assert.Equal(t, want, strings.Join(names, " "), pattern)
	}
}

func TestSizes(t *testing.T) {
	enter(t)
	for name, size := range map[string]int64{"logs/a.csv": 10, listing.Stdin: -1, os.DevNull: -1} {
		files, err := listing.Match(t.Context(), name)
		require.NoError(t, err)
		assert.Equal(t, []listing.File{{Name: name, Size: size}}, files)
	}
}

func TestRefusals(t *testing.T) {
	enter(t)
	for pattern, want := range map[string]string{
		"":                "no input is named",
		"missing.csv":     "missing.csv: no such file",
		"missing/*":       `"missing/*" matches no file`,
		"logs/*.json":     `"logs/*.json" matches no file`,
		"empty":           `"empty" matches no file`,
		"logs/[":          "syntax error in pattern",
		"broken/**/*.csv": "matches no file",
		"loop":            "links to a directory that holds it",
		"broken":          "broken/a: no such file",
	} {
		_, err := listing.Match(t.Context(), pattern)
		assert.ErrorContains(t, err, want)
	}
}

func TestAnUnreadableDirectoryIsNotPassedOver(t *testing.T) {
	enter(t)
	ctx := disk.WithFault(t.Context(), func(op, path string) error {
		if op == "readdir" && filepath.Base(path) == "03" {
			return fs.ErrPermission
		}
		return nil
	})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, pattern := range []string{"logs", "logs/**/*.csv"} {
		_, err := listing.Match(ctx, pattern)
		assert.ErrorIs(t, err, fs.ErrPermission)
		_, err = listing.Match(cancelled, pattern)
		assert.ErrorIs(t, err, context.Canceled)
	}
}
