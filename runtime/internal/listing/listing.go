// Package listing finds the files that a user's pattern names. It knows nothing of what they hold.
package listing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

// Stdin is the name of standard input.
const Stdin = "-"

// A File is one input.
type File struct {
	Name string
	Size int64 // -1 for what can be read only once, such as a pipe
}

// Match lists a file, the files under a directory, or those that a glob
// matches, in order of name. It passes over names that start with "_" or "."
// unless the pattern spells out that start. To find nothing is an error, except
// in the result of a job.
func Match(ctx context.Context, pattern string) ([]File, error) {
	switch pattern {
	case "":
		return nil, errors.New("no input is named; give a file, a directory, a glob, or - for standard input")
	case Stdin:
		return []File{{Stdin, -1}}, nil
	}
	l := lister{ctx: ctx, disk: disk.For(ctx)}
	names, err := l.expand(pattern)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if err := l.add(name, nil); err != nil {
			return nil, err
		}
	}
	if len(l.files) == 0 && !l.sawResult {
		return nil, fmt.Errorf("%q matches no file (names that start with _ or . are passed over)", pattern)
	}
	slices.SortFunc(l.files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return slices.Compact(l.files), nil
}

type lister struct {
	ctx       context.Context
	disk      disk.Disk
	files     []File
	sawResult bool
}

// add lists name, which lies inside the given directories.
func (l *lister) add(name string, inside []fs.FileInfo) error {
	if l.ctx.Err() != nil {
		return context.Cause(l.ctx)
	}
	info, err := l.disk.Stat(name)
	switch {
	case err != nil:
		return err
	case info.Mode().IsRegular():
		l.files = append(l.files, File{name, info.Size()})
	case !info.IsDir():
		l.files = append(l.files, File{name, -1})
	case slices.ContainsFunc(inside, func(dir fs.FileInfo) bool { return os.SameFile(dir, info) }):
		return fmt.Errorf("%q links to a directory that holds it; name the files with a glob", name)
	default:
		return l.addDir(name, append(inside, info))
	}
	return nil
}

func (l *lister) addDir(dir string, inside []fs.FileInfo) error {
	entries, err := l.disk.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		l.sawResult = l.sawResult || entry.Name() == "_SUCCESS"
		if hidden(entry.Name()) {
			continue
		}
		if err := l.add(filepath.Join(dir, entry.Name()), inside); err != nil {
			return err
		}
	}
	return nil
}

func hidden(name string) bool { return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") }
