package commit

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

const (
	lockName  = "lock"
	asideName = "old" // holds the old result while it is replaced by two renames
)

// A stage is the locked directory in which a job prepares its result.
type stage struct {
	disk             disk.Disk
	target, dir, job string
	lock             *disk.File
	made             []string // the directories that the stage had to make, outermost first
}

func newStage(d disk.Disk, target string) *stage {
	dir := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".reducegen")
	return &stage{disk: d, target: target, dir: dir, job: filepath.Join(dir, rand.Text())}
}

// claim locks the stage and clears what a killed job left there.
func (s *stage) claim() error {
	err := s.takeLock()
	// A job that is just leaving removes the lock and its directory.
	for tries := 0; errors.Is(err, fs.ErrNotExist) && tries < 10; tries++ {
		err = s.takeLock()
	}
	if errors.Is(err, disk.ErrLocked) {
		return errors.New("another job is writing it; wait for that one to end")
	}
	if err != nil {
		return err
	}
	if err := s.clear(); err != nil {
		return err
	}
	return s.disk.Mkdir(s.job)
}

func (s *stage) takeLock() error {
	if err := s.makeDirs(s.dir); err != nil {
		return err
	}
	info, err := s.disk.Lstat(s.dir)
	if err != nil {
		return err
	}
	if !info.IsDir() { // clearing must not follow a link
		return fmt.Errorf("%q is in the way; remove it", s.dir)
	}
	name := filepath.Join(s.dir, lockName)
	file, err := s.disk.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := file.Lock(); err != nil {
		return errors.Join(err, file.Close())
	}
	held, heldErr := file.Stat()
	named, namedErr := s.disk.Stat(name)
	if err = errors.Join(heldErr, namedErr); err == nil && !os.SameFile(held, named) {
		err = fs.ErrNotExist
	}
	if err != nil {
		return errors.Join(err, file.Close())
	}
	s.lock = file
	return nil
}

func (s *stage) makeDirs(dir string) error {
	err := s.disk.Mkdir(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		if err = s.makeDirs(parent); err == nil {
			err = s.disk.Mkdir(dir)
		}
	}
	if err == nil {
		s.made = append(s.made, dir)
	} else if !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// clear empties the stage, but first puts back a result that was set aside and never replaced.
func (s *stage) clear() error {
	entries, err := s.disk.ReadDir(s.dir)
	for _, entry := range entries {
		name := filepath.Join(s.dir, entry.Name())
		switch entry.Name() {
		case lockName:
		case asideName:
			err = errors.Join(err, s.restore(name))
		default:
			err = errors.Join(err, s.disk.RemoveAll(name))
		}
	}
	return err
}

func (s *stage) restore(aside string) error {
	_, err := s.disk.Lstat(s.target)
	switch {
	case err == nil:
		return s.disk.RemoveAll(aside)
	case errors.Is(err, fs.ErrNotExist):
		return s.disk.Rename(aside, s.target)
	}
	return err
}

// release removes the stage, and the parents that it made if they stayed empty.
func (s *stage) release() (err error) {
	if s.lock == nil && len(s.made) > 0 {
		_ = s.takeLock() // only its holder may remove a lock
	}
	if s.lock != nil {
		err = persist(s.clear)
		s.unlock()
	}
	for i := len(s.made) - 1; i >= 0; i-- {
		_ = s.disk.Remove(s.made[i]) // fails if it is in use
	}
	return err
}

func (s *stage) unlock() {
	name := filepath.Join(s.dir, lockName)
	err := s.disk.Remove(name)
	_ = s.lock.Close() // nothing was written
	if err != nil {
		_ = s.disk.Remove(name) // Windows removes no open file
	}
	_ = persist(func() error { return s.disk.Remove(s.dir) }) // fails if the next job is already there
}

// persist gives a removal a second try, as a straggling attempt may add a file during the first.
func persist(remove func() error) error {
	if remove() == nil {
		return nil
	}
	return remove()
}
