package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/reducegen/reducegen/internal/schema"
	"github.com/reducegen/reducegen/templates"
)

// A change is a generated file that is not as it should be.
type change struct {
	path       string
	have, want []byte // a nil want removes the file
}

func (c *command) generate(patterns []string) error {
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	model, err := schema.Load("", c.tags, patterns...)
	if err != nil {
		return err
	}
	for _, path := range model.Excluded {
		fmt.Fprintf(c.stderr, "reducegen: skipped %s, which its build constraint excludes; set -tags or GOOS to generate for it\n", relative(path))
	}
	if c.ddl != nil {
		return c.printDDL(model)
	}
	if len(model.Files)+len(model.Orphans)+len(model.Excluded) == 0 {
		fmt.Fprintln(c.stderr, "reducegen: no type has a directive, so there is nothing to write; put //reducegen:record above a struct")
	}
	changes, err := plan(model)
	if err != nil {
		return err
	}
	if c.check {
		return c.report(changes)
	}
	for _, change := range changes {
		if err := change.apply(); err != nil {
			return err
		}
	}
	return nil
}

// plan renders every file before any is written, so that a failure writes nothing.
func plan(model *schema.Model) ([]change, error) {
	var changes []change
	add := func(path string, want []byte) error {
		have, err := os.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		// Git may have checked the file out with Windows line ends.
		if have = bytes.ReplaceAll(have, []byte("\r\n"), []byte("\n")); want == nil || !bytes.Equal(have, want) {
			changes = append(changes, change{path, have, want})
		}
		return nil
	}
	for _, file := range model.Files {
		src, err := templates.Render(file)
		if err != nil {
			return nil, err
		}
		if err := add(file.Path, src); err != nil {
			return nil, err
		}
	}
	for _, path := range model.Orphans {
		if err := add(path, nil); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (c *command) report(changes []change) error {
	for _, change := range changes {
		name := relative(change.path)
		fmt.Fprintf(c.stdout, "%s", diff.Diff(name, change.have, name+" (generated)", change.want))
	}
	if len(changes) > 0 {
		return errors.New("generated code is out of date; run go generate")
	}
	return nil
}

// apply replaces the file in one step, from a name that the go command ignores.
func (c change) apply() error {
	if c.want == nil {
		return os.Remove(c.path)
	}
	temp := filepath.Join(filepath.Dir(c.path), fmt.Sprintf(".reducegen-%d.tmp", os.Getpid()))
	err := os.WriteFile(temp, c.want, 0o666)
	if err == nil {
		err = os.Rename(temp, c.path)
	}
	if err != nil {
		_ = os.Remove(temp)
		return fmt.Errorf("write %s: %w", relative(c.path), err)
	}
	return nil
}
