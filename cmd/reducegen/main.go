// Reducegen writes codecs, ordered keys and table bindings for annotated structs.
// Run it with -h for a reference.
//
// It only loads, renders and writes: the checks are in internal/schema, and the
// generated code is in templates.
package main

import (
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/reducegen/reducegen/internal/schema"
	"github.com/reducegen/reducegen/sqlgen"
)

//go:embed usage.txt
var usage string

// errUsage marks a wrong call, as opposed to a failure.
var errUsage = errors.New("run reducegen -h for help")

func main() {
	c := command{stdout: os.Stdout, stderr: os.Stderr}
	os.Exit(c.main(os.Args[1:]))
}

type command struct {
	stdout, stderr io.Writer
	ddl            *sqlgen.Dialect
	tags           string
	check, version bool
}

// main returns the exit status.
func (c *command) main(args []string) int {
	err := c.run(args)
	var diagnostics schema.Diagnostics
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(c.stdout, usage)
		return 0
	case errors.As(err, &diagnostics):
		for _, d := range diagnostics {
			d.Position.Filename = relative(d.Position.Filename)
			fmt.Fprintf(c.stderr, "%s: %s\n", d.Position, d.Message)
		}
		return 1
	}
	fmt.Fprintln(c.stderr, "reducegen:", err)
	if errors.Is(err, errUsage) {
		return 2
	}
	return 1
}

func (c *command) run(args []string) error {
	flags := flag.NewFlagSet("reducegen", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if len(args) > 0 && args[0] == "init" {
		encoding := flags.String("encoding", "", "")
		if err := parse(flags, args[1:]); err != nil {
			return err
		}
		return c.start(flags.Args(), *encoding)
	}
	flags.StringVar(&c.tags, "tags", "", "")
	flags.Func("ddl", "", c.chooseDialect)
	flags.BoolVar(&c.check, "check", false, "")
	flags.BoolVar(&c.version, "version", false, "")
	if err := parse(flags, args); err != nil {
		return err
	}
	if c.version {
		fmt.Fprintln(c.stdout, "reducegen", version())
		return nil
	}
	return c.generate(flags.Args())
}

func parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return fmt.Errorf("%w; %w", err, errUsage)
	}
	for _, arg := range flags.Args() {
		if strings.HasPrefix(arg, "-") && arg != "-" {
			return fmt.Errorf("the flag %s must come before %s; %w", arg, flags.Arg(0), errUsage)
		}
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// relative shortens a path that is under the working directory.
func relative(path string) string {
	dir, _ := os.Getwd()
	if rel, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
