package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// A Target is what the flags say about the output.
type Target struct {
	// Path is what follows the scheme in -out, or all of a URL.
	Path string
	// Mode is "append", "replace", "upsert" or empty.
	Mode string
	// Batch is the id of the load, or empty.
	Batch string
	// Compress is "gzip", "zstd" or empty.
	Compress string

	stdout io.Writer
}

type destination[O any] struct {
	scheme, synopsis string
	open             func(Target) (reduce.Output[O], error)
}

// Output adds the destination "scheme:PATH". An error from open counts as a wrong call.
func (c *Command[T, O]) Output(scheme string, open func(Target) (reduce.Output[O], error)) {
	c.destinations = append(c.destinations, destination[O]{scheme, scheme + ":PATH", open})
}

// Files adds the destinations DIR, "csv:DIR" and "jsonl:DIR", where DIR may be "-"
// for standard output. The options apply to the first, which is tab-separated text.
func (c *Command[T, O]) Files(rec *codec.Record[O], text ...output.Option) {
	type format = func(*codec.Record[O], string, ...output.Option) *output.Files[O]
	add := func(scheme, synopsis string, write format, opts ...output.Option) {
		c.destinations = append(c.destinations, destination[O]{scheme, synopsis, func(t Target) (reduce.Output[O], error) {
			if err := t.CheckFiles(); err != nil {
				return nil, err
			}
			return write(rec, t.Path, slices.Concat(opts, t.fileOptions())...), nil
		}})
	}
	add("", "- (standard output), DIR", output.Text, text...)
	add("csv", "csv:DIR", output.CSV)
	add("jsonl", "jsonl:DIR", output.JSONLines)
}

// CheckFiles refuses the flags that only a table can obey.
func (t Target) CheckFiles() error {
	switch {
	case t.Mode == "upsert":
		return errors.New("-mode upsert needs a table with a key; files can take append or replace")
	case t.Batch != "":
		return errors.New("-batch needs a table; files are written once unless -mode says otherwise")
	}
	return nil
}

func (t Target) fileOptions() []output.Option {
	opts := []output.Option{output.Stdout(t.stdout)}
	known := map[string]output.Option{"append": output.Append(), "replace": output.Replace(), "gzip": output.Gzip(), "zstd": output.Zstd()}
	for _, name := range []string{t.Mode, t.Compress} {
		if name != "" {
			opts = append(opts, known[name])
		}
	}
	return opts
}

// Table adds a database as a destination: "sqlite" with sqlite.Insert, "postgres" with postgres.Insert, and so on.
func (c *Command[T, O]) Table(scheme string, table *codec.Table[O], insert func(*codec.Table[O], string, ...sqldb.Option) reduce.Output[O]) {
	synopsis := scheme + "://..."
	if scheme == "sqlite" {
		synopsis = "sqlite:FILE"
	}
	c.destinations = append(c.destinations, destination[O]{scheme, synopsis, func(t Target) (reduce.Output[O], error) {
		if t.Compress != "" {
			return nil, errors.New("-compress is for files, not for a table")
		}
		var opts []sqldb.Option
		if t.Mode != "" {
			opts = append(opts, map[string]sqldb.Option{"append": sqldb.Append(), "replace": sqldb.Replace(), "upsert": sqldb.Upsert()}[t.Mode])
		}
		if t.Batch != "" {
			opts = append(opts, sqldb.Batch(t.Batch))
		}
		return insert(table, t.Path, opts...), nil
	}})
}

// A scheme has at least two letters, so that C:\out is a directory.
var schemePattern = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+]+):`)

var schemeAliases = map[string]string{"postgresql": "postgres", "mariadb": "mysql"}

// open returns the output that -out names. Its errors show only the scheme, as the rest may hold a password.
func (c *Command[T, O]) open(call *call, stdout io.Writer) (reduce.Output[O], error) {
	target, scheme := call.target, ""
	target.Path, target.stdout = call.out, stdout
	if match := schemePattern.FindStringSubmatch(call.out); match != nil {
		scheme = cmp.Or(schemeAliases[match[1]], match[1])
		if rest := call.out[len(match[0]):]; !strings.HasPrefix(rest, "//") {
			target.Path = rest
		}
	}
	i := slices.IndexFunc(c.destinations, func(d destination[O]) bool { return d.scheme == scheme })
	switch {
	case i < 0:
		return nil, fmt.Errorf("-out: this program has no destination %q; it takes %s", scheme+":", c.synopses())
	case target.Path == "" && scheme != "null":
		return nil, fmt.Errorf("-out needs a place, as in %s", c.destinations[i].synopsis)
	}
	return c.destinations[i].open(target)
}

func (c *Command[T, O]) synopses() string {
	var synopses []string
	for _, d := range c.destinations[1:] {
		synopses = append(synopses, d.synopsis)
	}
	return strings.Join(append(synopses, c.destinations[0].synopsis), ", ")
}
