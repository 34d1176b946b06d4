package disk

import (
	"errors"
	"io/fs"
	"os"
)

// A File is an open file. Its methods are those of [os.File].
type File struct {
	disk Disk
	file *os.File
}

// OpenFile is [os.OpenFile].
func (d Disk) OpenFile(name string, flag int, perm fs.FileMode) (*File, error) {
	if err := d.check("open", name); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(name, flag, perm)
	if err != nil {
		return nil, err
	}
	return &File{d, file}, nil
}

// Open is [os.Open].
func (d Disk) Open(name string) (*File, error) { return d.OpenFile(name, os.O_RDONLY, 0) }

func (f *File) Read(p []byte) (int, error) {
	if err := f.disk.check("read", f.file.Name()); err != nil {
		return 0, err
	}
	return f.file.Read(p)
}

// ReadAt implements io.ReaderAt.
func (f *File) ReadAt(p []byte, offset int64) (int, error) {
	if err := f.disk.check("read", f.file.Name()); err != nil {
		return 0, err
	}
	return f.file.ReadAt(p, offset)
}

func (f *File) Write(p []byte) (int, error) {
	if err := f.disk.check("write", f.file.Name()); err != nil {
		return 0, err
	}
	return f.file.Write(p)
}

// WriteAt implements io.WriterAt.
func (f *File) WriteAt(p []byte, offset int64) (int, error) {
	if err := f.disk.check("write", f.file.Name()); err != nil {
		return 0, err
	}
	return f.file.WriteAt(p, offset)
}

// Sync waits until what was written is on the disk.
func (f *File) Sync() error { return f.disk.Do("sync", f.file.Name(), f.file.Sync) }

// Close closes the file even when it fails.
func (f *File) Close() error {
	return errors.Join(f.disk.check("close", f.file.Name()), f.file.Close())
}

// Stat describes the file.
func (f *File) Stat() (fs.FileInfo, error) {
	return ask(f.disk, "stat", f.file.Name(), func(string) (fs.FileInfo, error) { return f.file.Stat() })
}

// ErrLocked is the error of [File.Lock] when someone else holds the lock.
var ErrLocked = errors.New("locked")

// Lock takes an exclusive lock without waiting. It lasts until the file is
// closed or the process dies.
func (f *File) Lock() error {
	return f.disk.Do("lock", f.file.Name(), func() error {
		if err := lock(f.file); err != nil {
			return &fs.PathError{Op: "lock", Path: f.file.Name(), Err: err}
		}
		return nil
	})
}

// StartSync asks the system to start storing a range of the file, so that Sync has less to wait for.
func (f *File) StartSync(offset, length int64) { startSync(f.file, offset, length) }
