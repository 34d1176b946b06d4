// Package cli turns a job into a command, with flags for its input, its output
// and its resources, a progress bar and closing counters.
//
// A program names the destinations and executors that it supports, and links
// only those. Flags that it declares with package flag are parsed with the rest.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// The exit statuses.
const (
	succeeded = 0
	failed    = 1
	misused   = 2
)

// A Command is a job that reads records of type T and yields records of type O.
type Command[T, O any] struct {
	input        Input[T]
	job          func(reduce.Stream[T]) reduce.Stream[O]
	destinations []destination[O]
	executors    []executor
}

type executor struct {
	flag, usage string
	option      func(string) reduce.Option
}

// New returns a command that passes what -in names to job, once the flags are
// parsed. Its only destination so far is "null:".
func New[T, O any](input Input[T], job func(reduce.Stream[T]) reduce.Stream[O]) *Command[T, O] {
	c := &Command[T, O]{input: input, job: job}
	c.destinations = []destination[O]{{"null", "null:", func(Target) (reduce.Output[O], error) { return output.Null[O](), nil }}}
	return c
}

// Executor adds a flag, such as "spark", whose value option turns into a way to run the job.
func (c *Command[T, O]) Executor(flag, usage string, option func(value string) reduce.Option) {
	c.executors = append(c.executors, executor{flag, usage, option})
}

// Main runs the command with the arguments of the process, and exits. An
// interrupt cancels the job, and a second one ends the process at once.
func (c *Command[T, O]) Main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // so that a closed pipe is an error, and the job cleans up
	os.Exit(c.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs the command, and returns its exit status: 0 for success, 1 for a failed job and 2 for a wrong call.
func (c *Command[T, O]) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	name := filepath.Base(os.Args[0])
	call, err := c.parse(name, args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return succeeded
	}
	var out reduce.Output[O]
	if err == nil {
		out, err = c.open(call, stdout)
	}
	if err != nil {
		fmt.Fprintf(stderr, "%s: %v\nRun %[1]s -h for its flags.\n", name, err)
		return misused
	}
	if err := c.execute(ctx, call, out, stdout, stderr); err != nil {
		if !errors.Is(err, syscall.EPIPE) || call.out != "-" { // whoever closed the pipe knows why
			fmt.Fprintf(stderr, "%s: %s\n", name, asFlags.Replace(err.Error()))
		}
		return failed
	}
	return succeeded
}

func (c *Command[T, O]) execute(ctx context.Context, call *call, out reduce.Output[O], stdout, stderr io.Writer) error {
	var inputs []reduce.Stream[T]
	for _, pattern := range call.in {
		inputs = append(inputs, c.input(pattern, call.inputOptions...))
	}
	bar := &progressBar{out: stderr, hideOutput: call.out == "-" && isTerminal(stdout)}
	if isTerminal(stderr) && !call.quiet {
		call.options = append(call.options, reduce.OnProgress(bar.show))
	}
	start := time.Now()
	counters, err := reduce.Run(ctx, c.job(reduce.Concat(inputs...)), out, call.options...)
	bar.clear()
	if err != nil {
		return err
	}
	if !call.quiet {
		summarize(stderr, call, counters, time.Since(start))
	}
	if err := writeCounters(call.counters, counters); err != nil {
		// The result is committed, and a failure would have a scheduler run the job again.
		fmt.Fprintf(stderr, "the job succeeded, but its counters were not saved: %v\n", err)
	}
	return nil
}
