package commit

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// publish puts the result in place, or leaves the target as it was.
func (t Target) publish(ctx context.Context, s *stage, encoded [][]byte) error {
	receipts, records, err := decodeReceipts(encoded)
	if err != nil {
		return err
	}
	old, err := t.inspect(s.disk, s.target) // again: the job may have run for hours
	if err != nil {
		return err
	}
	if t.Mode == Replace && old != nil && old.hasData && records == 0 && !t.AllowEmpty {
		return errors.New("the job yielded no records, so the old result was kept; check the input, or allow an empty result")
	}
	result, err := t.assemble(ctx, s, old, receipts)
	if err != nil {
		return err
	}
	if old != nil {
		if err := s.disk.Chmod(result, old.mode); err != nil {
			return err
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	move := func() error { return s.disk.Rename(result, s.target) }
	undo := func() error { return s.disk.Rename(s.target, result) }
	if old != nil {
		move = func() error { return s.swap(result) }
		undo = move
	}
	if err := move(); err != nil {
		return err
	}
	if err := s.syncParents(); err != nil {
		return errors.Join(err, undo())
	}
	return nil
}

func decodeReceipts(encoded [][]byte) (receipts []receipt, records int64, err error) {
	receipts = make([]receipt, len(encoded))
	for part := range encoded {
		if err := json.Unmarshal(encoded[part], &receipts[part]); err != nil {
			return nil, 0, fmt.Errorf("the receipt of part %d: %w", part, err)
		}
		records += receipts[part].Records
	}
	return receipts, records, nil
}

// assemble builds the whole result inside the stage, and returns its path.
func (t Target) assemble(ctx context.Context, s *stage, old *existing, receipts []receipt) (string, error) {
	if t.Single {
		if len(receipts) != 1 || len(receipts[0].Files) != 1 {
			return "", errors.New("a single file takes exactly one part")
		}
		return filepath.Join(s.job, receipts[0].Files[0].Name), nil
	}
	result := tree{stage: s, root: filepath.Join(s.job, "result"), dirs: map[string]bool{}}
	firstPart := 0
	if t.Mode == Append && old != nil {
		firstPart = old.nextPart
		if err := result.link(old); err != nil {
			return "", err
		}
	}
	for i, r := range receipts {
		for _, f := range r.Files {
			if err := result.add(f, firstPart+i); err != nil {
				return "", err
			}
		}
	}
	return result.root, result.finish(ctx)
}

// A tree is a result directory in the making.
type tree struct {
	*stage
	root string
	dirs map[string]bool
}

func (t tree) mkdir(dir string) error {
	if dir = filepath.Clean(dir); t.dirs[dir] {
		return nil
	}
	if dir != "." {
		if err := t.mkdir(filepath.Dir(dir)); err != nil {
			return err
		}
	}
	t.dirs[dir] = true
	// Where case is ignored, two names may be one directory. That is an error here, not a lost part.
	return t.disk.Mkdir(filepath.Join(t.root, dir))
}

// link gives the files of the old result a second name, so that appending too is one swap.
func (t tree) link(old *existing) error {
	for _, dir := range slices.Concat([]string{"."}, old.dirs) {
		if err := t.mkdir(dir); err != nil {
			return err
		}
	}
	for _, name := range old.files {
		if err := t.disk.Link(filepath.Join(t.target, name), filepath.Join(t.root, name)); err != nil {
			return fmt.Errorf("appending needs hard links: %w", err)
		}
	}
	return nil
}

func (t tree) add(f entry, part int) error {
	name := filepath.Join(f.Dir, fmt.Sprintf("part-r-%05d%s", part, f.Ext))
	if !filepath.IsLocal(name) {
		return fmt.Errorf("%q lies outside the directory", name)
	}
	if err := t.mkdir(f.Dir); err != nil {
		return err
	}
	return t.disk.Rename(filepath.Join(t.job, f.Name), filepath.Join(t.root, name))
}

func (t tree) finish(ctx context.Context) error {
	if err := t.mkdir("."); err != nil {
		return err
	}
	mark, err := t.disk.OpenFile(filepath.Join(t.root, successName), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if err := mark.Close(); err != nil {
		return err
	}
	for dir := range t.dirs {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := t.disk.SyncDir(filepath.Join(t.root, dir)); err != nil {
			return err
		}
	}
	return nil
}

// swap exchanges the target with other. Where that takes more than one step, clear undoes a half-made swap.
func (s *stage) swap(other string) error {
	if err := s.disk.Exchange(other, s.target); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	aside := filepath.Join(s.dir, asideName)
	if err := s.disk.Rename(s.target, aside); err != nil {
		return err
	}
	if err := s.disk.Rename(other, s.target); err != nil {
		return errors.Join(err, s.disk.Rename(aside, s.target))
	}
	_ = s.disk.Rename(aside, other) // only for an undo, which then fails in its turn
	return nil
}

// syncParents makes the target's name last, with those of the parents that were made for it.
func (s *stage) syncParents() error {
	err := s.disk.SyncDir(filepath.Dir(s.target))
	for _, dir := range s.made {
		if dir != s.dir {
			err = errors.Join(err, s.disk.SyncDir(filepath.Dir(dir)))
		}
	}
	return err
}
