// Sort orders lines by the text before their first tab. It shows Sort, on more data than memory.
package main

//go:generate go tool reducegen

import (
	"strings"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/cli/seq"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// A Line is cut at its first tab.
//
//reducegen:key ByKey group=Key
//reducegen:table sorted
type Line struct {
	Key   string
	Value string
}

func cut(t *reduce.Task[Line], text string) error {
	key, value, _ := strings.Cut(text, "\t")
	t.Emit(Line{key, value})
	return nil
}

func sortLines(lines reduce.Stream[string]) reduce.Stream[Line] {
	return reduce.Sort(reduce.Map(lines, cut), LineByKey)
}

func main() {
	cmd := cli.New(input.Lines, sortLines)
	cmd.Files(LineRecord, output.Unquoted())
	cmd.Output("seq", seq.Pairs(hadoop.Text, hadoop.Text, func(l Line) (string, string) { return l.Key, l.Value }))
	cmd.Table("sqlite", LineTable, sqlite.Insert)
	cmd.Table("postgres", LineTable, postgres.Insert)
	cmd.Table("mysql", LineTable, mysql.Insert)
	cmd.Executor(spark.Flags())
	cmd.Main()
}
