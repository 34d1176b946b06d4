package shuffle

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

// Writes to one file wait for each other, so workers share out a few.
const maxSpillFiles = 4

// An extent is where one run lies: in memory, or in a stretch of a spill file.
type extent struct {
	space  *Space
	memory []byte
	file   *disk.File
	start  int64
}

func (s *Shuffle) allocate(size int64, writer int) (*extent, error) {
	if s.space.reserve(size) {
		memory, err := mapMemory(int(size))
		if err != nil {
			return nil, fmt.Errorf("allocate %d bytes: %w; lower the memory budget", size, err)
		}
		return &extent{space: s.space, memory: memory}, nil
	}
	return s.files[writer%maxSpillFiles].allocate(s.space, size)
}

func (e *extent) writeAt(p []byte, offset int64) error {
	if e.file == nil {
		copy(e.memory[offset:], p)
		return nil
	}
	_, err := e.file.WriteAt(p, e.start+offset)
	return spillError(err)
}

// read returns new memory.
func (e *extent) read(offset int64, size int) ([]byte, error) {
	if e.file == nil {
		return bytes.Clone(e.memory[offset:][:size]), nil
	}
	p := make([]byte, size)
	_, err := e.file.ReadAt(p, e.start+offset)
	return p, spillError(err)
}

// checksum guards what leaves the process.
func (e *extent) checksum(p []byte) uint32 {
	if e.file == nil {
		return 0
	}
	return crc32.ChecksumIEEE(p)
}

func (e *extent) free() {
	if e.memory != nil {
		e.space.residentLeft.Add(int64(len(e.memory)))
		unmapMemory(e.memory)
		e.memory = nil
	}
}

// A spillFile is made when first needed. It has no name while it has content,
// so the system frees it however the process ends.
type spillFile struct {
	mu   sync.Mutex
	file *disk.File
	size int64
}

func (f *spillFile) allocate(space *Space, size int64) (*extent, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil {
		dir := space.dir
		if dir == "" {
			dir = diskBackedTempDir()
		}
		name := filepath.Join(dir, "reducegen-spill-"+rand.Text())
		file, err := createNameless(space.disk, name, os.O_RDWR|os.O_CREATE|os.O_EXCL)
		if err != nil {
			return nil, spillError(err)
		}
		f.file = file
	}
	f.size += size
	return &extent{file: f.file, start: f.size - size}, nil
}

func (f *spillFile) close() {
	_ = f.file.Close() // nothing in it is wanted any more
	f.file = nil
}

func spillError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("spill: %w; choose another directory with reduce.TempDir", err)
}
