package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/internal/starter"
)

// start is "reducegen init". It leaves a job that runs, or nothing.
func (c *command) start(args []string, encoding string) error {
	if len(args) != 1 || args[0] == "-" {
		return fmt.Errorf("init takes one CSV file, or one directory or quoted glob of them; %w", errUsage)
	}
	if sources, _ := filepath.Glob("*.go"); sources != nil {
		return fmt.Errorf("init writes a new program, and %s is here already; run it in a directory with no Go files", sources[0])
	}
	job, err := starter.Infer(context.Background(), args[0], encoding)
	if err != nil {
		return err
	}
	src, err := job.Source()
	if err != nil {
		return err
	}
	if err := (change{path: "main.go", want: src}).apply(); err != nil {
		return err
	}
	if err := c.generate(nil); err != nil {
		return errors.Join(err, os.Remove("main.go"))
	}
	fmt.Fprintf(c.stdout, "Wrote main.go and reducegen_gen.go, from %s.\nRun the job with: go run .\n", job)
	return nil
}
