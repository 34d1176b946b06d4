package commit

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/internal/disk"
)

// run commits a part for each text, or aborts. Each byte counts as a record.
func run(ctx context.Context, target Target, parts ...string) (err error) {
	c := New(target)
	token, err := c.Begin(ctx)
	if err != nil {
		return err
	}
	receipts := make([][]byte, len(parts))
	for i := 0; i < len(parts) && err == nil; i++ {
		receipts[i], err = attempt(ctx, token, "", parts[i])
	}
	if err == nil {
		err = c.Commit(ctx, token, receipts)
	}
	if err != nil {
		return errors.Join(err, c.Abort(ctx, token))
	}
	return nil
}

func attempt(ctx context.Context, token []byte, dir, text string) ([]byte, error) {
	a := NewAttempt(ctx, token)
	_, _ = io.WriteString(a.File(dir, ""), text) // Close repeats the error
	return a.Close(int64(len(text)))
}

// files holds the text of each file by its name, and "/" for an empty directory.
type files map[string]string

func filesIn(t *testing.T, root string) files {
	found := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		delete(found, filepath.ToSlash(filepath.Dir(name)))
		text := []byte("/")
		if !entry.IsDir() {
			text, err = os.ReadFile(filepath.Join(root, name))
		}
		found[name] = string(text)
		return err
	}))
	return found
}

// create puts the files in a new directory.
func (f files) create(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range f {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(name)), 0o777))
		if text == "/" {
			require.NoError(t, os.Mkdir(filepath.Join(dir, name), 0o777))
		} else {
			require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		}
	}
	return dir
}

var (
	oldResult = files{"out/_SUCCESS": "", "out/part-r-00000": "old"}
	newResult = files{"out/_SUCCESS": "", "out/part-r-00000": "new"}
)

// A change is a job that writes "new", and what it does to a directory.
type change struct {
	target        Target
	before, after files
	twoRenames    bool // the system cannot exchange two names
}

var changes = map[string]change{
	"create":         {target: Target{Path: "out"}, before: files{}, after: newResult},
	"parents":        {target: Target{Path: "a/b/out", Single: true}, before: files{}, after: files{"a/b/out": "new"}},
	"replace":        {target: Target{Path: "out", Mode: Replace}, before: oldResult, after: newResult},
	"replace a file": {target: Target{Path: "out", Mode: Replace, Single: true}, before: files{"out": "old"}, after: files{"out": "new"}},
	"two renames":    {target: Target{Path: "out", Mode: Replace}, before: oldResult, after: newResult, twoRenames: true},
	"append": {
		target: Target{Path: "out", Mode: Append},
		before: files{"out/_SUCCESS": "", "out/day=1/part-r-00007.gz": "old", "out/notes": "mine"},
		after:  files{"out/_SUCCESS": "", "out/day=1/part-r-00007.gz": "old", "out/notes": "mine", "out/part-r-00008": "new"},
	},
}

// make runs the job in dir, and calls trouble in place of its nth file operation. It reports whether there was one.
func (c change) make(ctx context.Context, dir string, n int, trouble func() error) (reached bool, err error) {
	c.target.Path = filepath.Join(dir, c.target.Path)
	err = run(disk.WithFault(ctx, func(op, _ string) error {
		if op == "exchange" && c.twoRenames {
			return errors.ErrUnsupported
		}
		if n--; n == 0 {
			return trouble()
		}
		return nil
	}), c.target, "new")
	return n <= 0, err
}

func TestAnyOperationMayFail(t *testing.T) {
	errBroken := errors.New("broken")
	for name, c := range changes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for n, reached := 1, true; reached; n++ {
				dir := c.before.create(t)
				var err error
				if reached, err = c.make(t.Context(), dir, n, func() error { return errBroken }); err == nil {
					require.Equal(t, c.after, filesIn(t, dir), "operation %d", n)
				} else {
					require.ErrorIs(t, err, errBroken)
					require.Equal(t, c.before, filesIn(t, dir), "operation %d: %v", n, err)
				}
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]change{
		"it already exists":                   {target: Target{Path: "out"}, before: files{"out": "/"}},
		"it has no _SUCCESS file":             {target: Target{Path: "out", Mode: Replace}, before: files{"out/part-r-00000": "mine"}},
		"so no job wrote it":                  {target: Target{Path: "out", Mode: Append}, before: files{"out/thesis": "mine"}},
		`would lose "day=1/notes"`:            {target: Target{Path: "out", Mode: Replace}, before: files{"out/_SUCCESS": "", "out/day=1/notes": "mine"}},
		"it is not a directory":               {target: Target{Path: "out", Mode: Replace}, before: files{"out": "mine"}},
		"it is not a regular file":            {target: Target{Path: "out", Mode: Replace, Single: true}, before: oldResult},
		`.out.reducegen" is in the way`:       {target: Target{Path: "out"}, before: files{".out.reducegen": "mine"}},
		"not a directory":                     {target: Target{Path: "file/out"}, before: files{"file": "mine"}},
		"a single file cannot be appended to": {target: Target{Path: "out", Mode: Append, Single: true}, before: files{}},
	} {
		dir := c.before.create(t)
		c.target.Path = filepath.Join(dir, c.target.Path)
		_, err := New(c.target).Begin(t.Context())
		assert.ErrorContains(t, err, want)
		assert.Equal(t, c.before, filesIn(t, dir), want)
	}
}

func TestReplacingWithNothingMustBeAskedFor(t *testing.T) {
	dir := oldResult.create(t)
	target := Target{Path: dir + "/out", Mode: Replace}
	assert.ErrorContains(t, run(t.Context(), target, ""), "the old result was kept")
	assert.Equal(t, oldResult, filesIn(t, dir))

	target.AllowEmpty = true
	require.NoError(t, run(t.Context(), target, ""))
	assert.Equal(t, files{"out/_SUCCESS": "", "out/part-r-00000": ""}, filesIn(t, dir))
}

func TestHadoopsResultCanBeReplaced(t *testing.T) {
	dir := files{"out/_SUCCESS": "", "out/._SUCCESS.crc": "x", "out/part-00003": "old", "out/.part-00003.crc": "x"}.create(t)
	require.NoError(t, run(t.Context(), Target{Path: dir + "/out/", Mode: Replace}, "new"))
	assert.Equal(t, newResult, filesIn(t, dir))
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	dir, link := oldResult.create(t), filepath.Join(t.TempDir(), "latest")
	require.NoError(t, os.Symlink(dir+"/out", link))
	require.NoError(t, os.Chmod(link, 0o710))
	require.NoError(t, run(t.Context(), Target{Path: link, Mode: Replace}, "new"))
	assert.Equal(t, newResult, filesIn(t, dir))
	info, err := os.Stat(link)
	require.NoError(t, err)
	assert.Equal(t, fs.ModeDir|0o710, info.Mode())
}

func TestWhatAppearsDuringAJobIsKept(t *testing.T) {
	dir := t.TempDir()
	c := New(Target{Path: dir + "/out", Single: true})
	token, err := c.Begin(t.Context())
	require.NoError(t, err)
	receipt, err := attempt(t.Context(), token, "", "new")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(dir+"/out", []byte("mine"), 0o666))
	assert.ErrorContains(t, c.Commit(t.Context(), token, [][]byte{receipt}), "already exists")
	require.NoError(t, c.Abort(t.Context(), token))
	assert.Equal(t, files{"out": "mine"}, filesIn(t, dir))

	_, err = attempt(t.Context(), token, "", "a straggler")
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.Equal(t, files{"out": "mine"}, filesIn(t, dir))
}

func TestEverythingIsSyncedBeforeTheRenameAndItsParentAfter(t *testing.T) {
	dir := t.TempDir()
	var steps []string
	require.NoError(t, run(disk.WithFault(t.Context(), func(op, path string) error {
		if name := map[string]string{dir: " parent", dir + "/out": " out"}[path]; op == "sync" || op == "rename" {
			steps = append(steps, op+name)
		}
		return nil
	}), Target{Path: dir + "/out"}, "new"))
	assert.Equal(t, "sync, rename, sync, rename out, sync parent", strings.Join(steps, ", "))
}

func TestOfRacingJobsOneWins(t *testing.T) {
	for range 50 {
		dir := t.TempDir()
		var jobs sync.WaitGroup
		errs := make([]error, 4)
		for i := range errs {
			jobs.Go(func() { errs[i] = run(t.Context(), Target{Path: dir + "/out"}, strconv.Itoa(i), strconv.Itoa(i)) })
		}
		jobs.Wait()
		winner := ""
		for i, err := range errs {
			if err == nil {
				winner += strconv.Itoa(i)
			} else {
				require.Regexp(t, "another job is writing it|already exists", err)
			}
		}
		require.Equal(t, files{"out/_SUCCESS": "", "out/part-r-00000": winner, "out/part-r-00001": winner}, filesIn(t, dir))
	}
}

func TestRacingAppendsLoseNothing(t *testing.T) {
	dir := t.TempDir()
	var jobs sync.WaitGroup
	for range 4 {
		jobs.Go(func() {
			for done := 0; done < 5 && !t.Failed(); {
				if err := run(t.Context(), Target{Path: dir + "/out", Mode: Append}, "x"); err == nil {
					done++
				} else {
					assert.ErrorContains(t, err, "another job is writing it")
				}
			}
		})
	}
	jobs.Wait()
	assert.Len(t, filesIn(t, dir), 4*5+1)
}
