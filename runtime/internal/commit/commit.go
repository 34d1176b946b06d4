// Package commit publishes files all at once or not at all. It knows nothing of what they hold.
//
// A job that writes dir works beside it, in a directory that it locks:
//
//	.dir.reducegen/lock
//	.dir.reducegen/JOB/...      the files of every attempt, from any process
//	.dir.reducegen/JOB/result   the winners under their final names, then renamed to dir
//
// The lock dies with its process, so whoever takes it next may clear the rest.
package commit

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// A Mode says what to do about an existing result.
type Mode int

// The modes.
const (
	Create  Mode = iota // refuse it
	Replace             // swap it for the new one
	Append              // add parts to it
)

// A Target is where a result goes.
type Target struct {
	Path string
	Mode Mode
	// Single makes Path the result's one file, not a directory of parts.
	Single bool
	// AllowEmpty lets a result with no records replace another.
	AllowEmpty bool
}

// A Committer commits one job at a time to its target.
type Committer struct {
	target  Target
	current atomic.Pointer[stage]
}

// New returns the committer of a target.
func New(target Target) *Committer { return &Committer{target: target} }

// Begin checks the target and claims it until Commit succeeds or Abort is called.
func (c *Committer) Begin(ctx context.Context) (token []byte, err error) {
	if err := plan.RefuseReplay(); err != nil {
		return nil, c.wrap(err)
	}
	if c.target.Path == "" {
		return nil, errors.New("no output is named; give a path, or - for standard output")
	}
	if c.target.Single && c.target.Mode == Append {
		return nil, c.wrap(errors.New("a single file cannot be appended to; write a directory of parts"))
	}
	path, err := filepath.Abs(c.target.Path)
	if err != nil {
		return nil, c.wrap(err)
	}
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		path = linked
	}
	s := newStage(disk.For(ctx), path)
	if err = s.claim(); err == nil {
		_, err = c.target.inspect(s.disk, path)
	}
	if err != nil {
		return nil, c.wrap(errors.Join(err, s.release()))
	}
	c.current.Store(s)
	return []byte(s.job), nil
}

// Commit publishes the attempts that the receipts stand for, as parts in that order.
func (c *Committer) Commit(ctx context.Context, token []byte, receipts [][]byte) error {
	s := c.stageOf(token)
	if s == nil {
		return c.wrap(errors.New("the job has already ended"))
	}
	if err := c.target.publish(ctx, s, receipts); err != nil {
		return c.wrap(err)
	}
	c.current.Store(nil)
	_ = s.release() // the result is in place, and the next job clears what this one could not
	return nil
}

// Abort discards every attempt.
func (c *Committer) Abort(_ context.Context, token []byte) error {
	s := c.stageOf(token)
	if s == nil || !c.current.CompareAndSwap(s, nil) {
		return nil
	}
	return c.wrap(s.release())
}

func (c *Committer) stageOf(token []byte) *stage {
	if s := c.current.Load(); s != nil && s.job == string(token) {
		return s
	}
	return nil
}

func (c *Committer) wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("output %q: %w", c.target.Path, err)
}
