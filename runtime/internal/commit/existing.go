package commit

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

const successName = "_SUCCESS"

var partName = regexp.MustCompile(`^part-(?:[mr]-)?(\d{5,9})\b`)

// An existing is what a target holds before a job commits.
type existing struct {
	mode     fs.FileMode
	dirs     []string // parents first; these and files are relative to the target
	files    []string
	nextPart int
	hasData  bool
	finished bool   // it has the mark of a job's result
	foreign  string // a file that no job wrote
}

// inspect returns what is at path, or nil, unless the target's mode forbids writing there.
func (t Target) inspect(d disk.Disk, path string) (*existing, error) {
	info, err := d.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case info.IsDir() && disk.IsMountPoint(path):
		return nil, errors.New("it is a mount point, which no rename can replace; name a directory inside it")
	case t.Mode == Create:
		return nil, errors.New("it already exists; remove it, or choose replace or append")
	case t.Single && info.Mode().IsRegular():
		return &existing{mode: info.Mode(), hasData: info.Size() > 0}, nil
	case t.Single:
		return nil, errors.New("it is not a regular file; name another")
	case !info.IsDir():
		return nil, errors.New("it is not a directory; name another")
	}
	old := &existing{mode: info.Mode()}
	switch err := old.walk(d, path, ""); {
	case err != nil:
		return nil, err
	case !old.finished && len(old.dirs)+len(old.files) > 0:
		return nil, fmt.Errorf("it has no %s file, so no job wrote it; name another directory, or remove it yourself", successName)
	case t.Mode == Replace && old.foreign != "":
		return nil, fmt.Errorf("replacing it would lose %q, which no job wrote; move that away", old.foreign)
	}
	return old, nil
}

func (e *existing) walk(d disk.Disk, root, dir string) error {
	entries, err := d.ReadDir(filepath.Join(root, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		switch {
		case name == successName:
			e.finished = true
		case entry.IsDir():
			e.dirs = append(e.dirs, name)
			err = e.walk(d, root, name)
		default:
			err = e.addFile(d, root, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *existing) addFile(d disk.Disk, root, name string) error {
	e.files = append(e.files, name)
	base := filepath.Base(name)
	part := partName.FindStringSubmatch(base)
	if part == nil {
		if isChecksum := base[0] == '.' && strings.HasSuffix(base, ".crc"); !isChecksum && base != ".DS_Store" {
			e.foreign = name
		}
		return nil
	}
	number, _ := strconv.Atoi(part[1]) // nine digits at most
	e.nextPart = max(e.nextPart, number+1)
	if e.hasData {
		return nil
	}
	info, err := d.Lstat(filepath.Join(root, name))
	e.hasData = err == nil && info.Size() > 0
	return err
}
