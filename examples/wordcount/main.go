// Wordcount counts the words of a text. It shows Combine.
package main

//go:generate go tool reducegen

import (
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

// A Word is a word and how often it was seen.
//
//reducegen:key ByText group=Text
//reducegen:table words key=Text
type Word struct {
	Text  string `csv:"word" json:"word" db:"word"`
	Count int64
}

func split(t *reduce.Task[Word], line string) error {
	for word := range input.Fields(line) {
		t.Emit(Word{word, 1})
	}
	return nil
}

func add(into *Word, from Word) error {
	into.Count += from.Count
	return nil
}

func countWords(lines reduce.Stream[string]) reduce.Stream[Word] {
	return reduce.Combine(reduce.Map(lines, split), WordByText, add)
}

func main() {
	cmd := cli.New(input.Lines, countWords)
	cmd.Files(WordRecord, output.Unquoted())
	cmd.Output("seq", seq.Pairs(hadoop.Text, hadoop.Long, func(w Word) (string, int64) { return w.Text, w.Count }))
	cmd.Table("sqlite", WordTable, sqlite.Insert)
	cmd.Table("postgres", WordTable, postgres.Insert)
	cmd.Table("mysql", WordTable, mysql.Insert)
	cmd.Executor(spark.Flags())
	cmd.Main()
}
