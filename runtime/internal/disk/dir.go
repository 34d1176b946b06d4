package disk

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
)

// Stat is [os.Stat].
func (d Disk) Stat(name string) (fs.FileInfo, error) { return ask(d, "stat", name, os.Stat) }

// Lstat is [os.Lstat].
func (d Disk) Lstat(name string) (fs.FileInfo, error) { return ask(d, "lstat", name, os.Lstat) }

// ReadDir is [os.ReadDir].
func (d Disk) ReadDir(name string) ([]fs.DirEntry, error) { return ask(d, "readdir", name, os.ReadDir) }

func ask[T any](d Disk, op, name string, get func(string) (T, error)) (answer T, err error) {
	if err := d.check(op, name); err != nil {
		return answer, err
	}
	return get(name)
}

// Mkdir makes a directory with the permissions that the umask allows.
func (d Disk) Mkdir(name string) error {
	return d.Do("mkdir", name, func() error { return os.Mkdir(name, 0o777) })
}

// MkdirAll is Mkdir for a directory and its parents, any of which may exist.
func (d Disk) MkdirAll(name string) error {
	return d.Do("mkdir", name, func() error { return os.MkdirAll(name, 0o777) })
}

// Chmod is [os.Chmod].
func (d Disk) Chmod(name string, mode fs.FileMode) error {
	return d.Do("chmod", name, func() error { return os.Chmod(name, mode) })
}

// Rename is [os.Rename].
func (d Disk) Rename(from, to string) error {
	return d.Do("rename", to, func() error { return os.Rename(from, to) })
}

// Exchange swaps two names in one step. Where the system cannot, the error is [errors.ErrUnsupported].
func (d Disk) Exchange(a, b string) error {
	return d.Do("exchange", b, func() error {
		if err := exchange(a, b); err != nil {
			return &os.LinkError{Op: "exchange", Old: a, New: b, Err: err}
		}
		return nil
	})
}

// Link is [os.Link].
func (d Disk) Link(from, to string) error {
	return d.Do("link", to, func() error { return os.Link(from, to) })
}

// Remove is [os.Remove].
func (d Disk) Remove(name string) error {
	return d.Do("remove", name, func() error { return os.Remove(name) })
}

// RemoveAll is [os.RemoveAll].
func (d Disk) RemoveAll(name string) error {
	return d.Do("remove", name, func() error { return os.RemoveAll(name) })
}

// SyncDir waits until the names in a directory are on the disk.
func (d Disk) SyncDir(name string) error {
	if runtime.GOOS == "windows" {
		return nil // it cannot sync a directory, and journals renames itself
	}
	dir, err := d.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
