package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A call is what the arguments ask for.
type call struct {
	in           []string
	inputOptions []input.Option
	out          string
	target       Target
	options      []reduce.Option

	skip              int
	rejects, counters string
	quiet             bool
}

func (c *Command[T, O]) parse(name string, args []string, help io.Writer) (*call, error) {
	call := &call{}
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	call.declareInput(flags)
	call.declareOutput(flags, c.synopses())
	call.declareRun(flags)
	for _, e := range c.executors {
		flags.Func(e.flag, e.usage, func(value string) error {
			call.options = append(call.options, e.option(value))
			return nil
		})
	}
	flag.VisitAll(func(f *flag.Flag) { flags.Var(f.Value, f.Name, f.Usage) })

	flags.SetOutput(io.Discard)
	err := call.parse(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		flags.SetOutput(help)
		flags.Usage()
	}
	return call, err
}

func (c *call) parse(flags *flag.FlagSet, args []string) error {
	for {
		previous := args
		if err := flags.Parse(args); err != nil {
			return err
		}
		if args = flags.Args(); len(args) == 0 {
			break
		}
		// The shell turns -in *.csv into -in a.csv b.csv.
		parsed := previous[:len(previous)-len(args)]
		afterIn := len(c.in) > 0 && (len(parsed) == 0 || parsed[len(parsed)-1] == c.in[len(c.in)-1])
		if !afterIn || strings.Contains(args[0], "://") {
			return errors.New("an argument has no flag; put -in before an input and -out before the output")
		}
		c.in, args = append(c.in, args[0]), args[1:]
	}
	if len(c.in) == 0 {
		return errors.New("-in is missing; name a file, a directory or a glob, or - for standard input")
	}
	if c.skip > 0 {
		c.options = append(c.options, reduce.SkipBad(c.skip, c.rejects))
	}
	return nil
}

func (c *call) declareInput(flags *flag.FlagSet) {
	add := func(option input.Option) error {
		c.inputOptions = append(c.inputOptions, option)
		return nil
	}
	flags.Func("in", "a `file`, directory or glob to read, or - for standard input; repeatable", func(pattern string) error {
		c.in = append(c.in, pattern)
		return nil
	})
	flags.BoolFunc("no-header", "the input has no header, and its columns are in the order of the fields", func(value string) error {
		if on, err := strconv.ParseBool(value); !on {
			return err
		}
		return add(input.NoHeader())
	})
	flags.Func("separator", "the `character` between the input's columns (default: what the header shows)", func(separator string) error {
		return add(input.Separator(strings.ReplaceAll(separator, `\t`, "\t")))
	})
	flags.Func("encoding", "the input's character `set`, such as windows-1252 (default utf-8)", func(name string) error {
		return add(input.Encoding(name))
	})
	flags.Func("decimal", "the input's decimal `mark`, point or comma, for numbers that can be read both ways", func(mark string) error {
		if option, ok := map[string]input.Option{"point": input.DecimalPoint(), "comma": input.DecimalComma()}[mark]; ok {
			return add(option)
		}
		return errors.New("use point or comma")
	})
	flags.Func("zone", "the time `zone` of input times that have none, such as Europe/Paris (default UTC)", func(name string) error {
		zone, err := time.LoadLocation(name)
		if err != nil {
			return err
		}
		return add(input.Zone(zone))
	})
	flags.Func("skip", "pass over up to this `many` bad records, and keep them in the rejects file", count(0, func(n int) { c.skip = n }))
	flags.StringVar(&c.rejects, "rejects", "rejects.jsonl", "the `file` that keeps skipped records")
}

func (c *call) declareOutput(flags *flag.FlagSet, synopses string) {
	flags.StringVar(&c.out, "out", "-", "`where` to write: "+synopses)
	flags.Func("mode", "`what` to do with an existing result: append, replace or upsert (default: refuse)",
		oneOf(&c.target.Mode, "append", "replace", "upsert"))
	flags.Func("batch", "an `id` under which a table is loaded once, however often the job runs", func(id string) error {
		if c.target.Batch = id; id == "" { // an unset variable must not turn the guard off
			return errors.New("the id is empty")
		}
		return nil
	})
	flags.Func("compress", "compress output files with this `codec`: gzip or zstd", oneOf(&c.target.Compress, "gzip", "zstd"))
}

func (c *call) declareRun(flags *flag.FlagSet) {
	flags.Func("memory", "the memory `budget`, such as 256MiB (default: suits the machine)", func(size string) error {
		bytes, err := humanize.ParseBytes(size)
		if err != nil || bytes < 1<<10 || bytes > math.MaxInt64 {
			return errors.New("use a size with its unit, such as 256MiB")
		}
		c.options = append(c.options, reduce.Memory(int64(bytes)))
		return nil
	})
	flags.Func("workers", "how `many` goroutines do the work (default: one a core)",
		count(1, func(n int) { c.options = append(c.options, reduce.Workers(n)) }))
	flags.Func("tmp", "the `directory` for records beyond the budget", func(dir string) error {
		c.options = append(c.options, reduce.TempDir(dir))
		return nil
	})
	flags.StringVar(&c.counters, "counters", "", "also write the counters to this `file`, as JSON")
	flags.BoolVar(&c.quiet, "quiet", false, "print no progress and no counters")
}

func oneOf(into *string, values ...string) func(string) error {
	return func(value string) error {
		if *into = value; !slices.Contains(values, value) {
			return fmt.Errorf("use one of %s", strings.Join(values, ", "))
		}
		return nil
	}
}

func count(least int, set func(int)) func(string) error {
	return func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least {
			return fmt.Errorf("use a whole number from %d", least)
		}
		set(n)
		return nil
	}
}

// asFlags respells the options that a remedy names, for someone who has only the command.
var asFlags = strings.NewReplacer(
	"input.NoHeader", "-no-header",
	"input.Separator", "-separator",
	`input.Encoding("windows-1252")`, "-encoding windows-1252",
	"input.Encoding", "-encoding",
	"input.DecimalPoint", "-decimal point",
	"input.DecimalComma", "-decimal comma",
	"input.Zone", "-zone",
	"reduce.TempDir", "-tmp",
	"choose append", "choose -mode append",
	"choose replace", "choose -mode replace",
)
