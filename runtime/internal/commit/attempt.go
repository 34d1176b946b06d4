package commit

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

// syncStride is how many bytes are written between requests to start storing them.
const syncStride = 4 << 20

// A receipt tells the committer what an attempt wrote.
type receipt struct {
	Records int64
	Files   []entry
}

// An entry is a file: its name in the stage, and its directory and extension in the result.
type entry struct{ Name, Dir, Ext string }

// An Attempt writes the files of one part, in any process. It is for one
// goroutine at a time, and holds one descriptor however many files it has.
type Attempt struct {
	ctx   context.Context
	job   string
	files []*file

	active *file
	handle *disk.File // of active
	err    error      // once it has failed, it stays failed
}

// NewAttempt starts an attempt in the job that [Committer.Begin] gave the token for.
func NewAttempt(ctx context.Context, token []byte) *Attempt {
	return &Attempt{ctx: ctx, job: string(token)}
}

// File adds a file, to be published as dir/part-r-NNNNN with the extension ext. It is not buffered.
func (a *Attempt) File(dir, ext string) io.Writer {
	f := &file{entry: entry{rand.Text(), dir, ext}, attempt: a}
	a.files = append(a.files, f)
	return f
}

// Close syncs the files, which hold that many records, and returns the receipt.
func (a *Attempt) Close(records int64) ([]byte, error) {
	r := receipt{Records: records}
	for _, f := range a.files {
		if a.activate(f); a.err == nil {
			a.err = a.handle.Sync()
		}
		r.Files = append(r.Files, f.entry)
	}
	if a.rest(); a.err != nil {
		return nil, a.err
	}
	return json.Marshal(r)
}

// activate makes f the open file, or fails the attempt.
func (a *Attempt) activate(f *file) {
	if a.err == nil {
		a.err = context.Cause(a.ctx)
	}
	if a.err != nil || a.active == f {
		return
	}
	if a.rest(); a.err != nil {
		return
	}
	flag := os.O_WRONLY | os.O_APPEND
	if f.size == 0 {
		flag |= os.O_CREATE
	}
	a.handle, a.err = disk.For(a.ctx).OpenFile(filepath.Join(a.job, f.Name), flag, 0o666)
	a.active = f
}

func (a *Attempt) rest() {
	if a.handle != nil {
		a.err = errors.Join(a.err, a.handle.Close())
	}
	a.active, a.handle = nil, nil
}

type file struct {
	entry
	attempt       *Attempt
	size, started int64 // bytes written, and of those, bytes on their way to the disk
}

func (f *file) Write(p []byte) (n int, err error) {
	a := f.attempt
	if a.activate(f); a.err != nil {
		return 0, a.err
	}
	n, a.err = a.handle.Write(p)
	f.size += int64(n)
	if whole := f.size - f.size%syncStride; whole > f.started {
		a.handle.StartSync(f.started, whole-f.started)
		f.started = whole
	}
	return n, a.err
}
