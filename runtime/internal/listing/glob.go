package listing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// expand takes a pattern for a name if it is one, brackets and all.
func (l *lister) expand(pattern string) ([]string, error) {
	if !strings.ContainsAny(pattern, "*?[{") {
		return []string{pattern}, nil
	}
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}, nil
	}
	base, glob := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	visible := visibleFS{l, filepath.FromSlash(base), strings.Split(glob, "/")}
	names, err := doublestar.Glob(visible, glob, doublestar.WithFailOnIOErrors())
	if err != nil {
		return nil, fmt.Errorf("%q: %w", pattern, err)
	}
	for i, name := range names {
		names[i] = filepath.Join(base, name)
	}
	return names, nil
}

// A visibleFS is a directory without the hidden names that a glob does not ask for.
type visibleFS struct {
	*lister
	base     string
	segments []string
}

func (v visibleFS) Open(string) (fs.File, error) { return nil, errors.ErrUnsupported }

func (v visibleFS) Stat(name string) (fs.FileInfo, error) {
	return v.disk.Stat(filepath.Join(v.base, name))
}

func (v visibleFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if v.ctx.Err() != nil {
		return nil, context.Cause(v.ctx)
	}
	entries, err := v.disk.ReadDir(filepath.Join(v.base, name))
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		return v.hides(entry.Name()) || !entry.Type().IsRegular() && v.loops(path.Join(name, entry.Name()))
	}), err
}

func (v visibleFS) hides(name string) bool {
	return hidden(name) && !slices.ContainsFunc(v.segments, func(segment string) bool {
		return hidden(segment) && doublestar.MatchUnvalidated(segment, name)
	})
}

// loops reports whether a link has led back to a directory that is being searched.
func (v visibleFS) loops(name string) bool {
	info, err := os.Stat(filepath.Join(v.base, name))
	for err == nil && info.IsDir() && name != "." {
		name = path.Dir(name)
		if above, err := os.Stat(filepath.Join(v.base, name)); err == nil && os.SameFile(above, info) {
			return true
		}
	}
	return false
}
