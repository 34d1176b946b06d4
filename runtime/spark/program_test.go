//go:build unix

package spark_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reducegen/reducegen/internal/testdb"
	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	. "github.com/reducegen/reducegen/runtime/spark/internal/fixture" //nolint:revive,staticcheck // as if generated here
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// TestMain lets the test binary be the jobs under test, by the name it is called by, and so their tasks too.
func TestMain(m *testing.M) {
	switch filepath.Base(os.Args[0]) {
	case "spark-submit":
		exit(standInMain(os.Args[1:]))
	case "job":
		jobMain()
	case "several":
		exit(severalMain())
	}
	testdb.Main(m)
}

func exit(err error) {
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

type rows = reduce.Stream[Row]

func jobMain() {
	name := flag.String("plan", "by", "which of the plans to run")
	flag.Func("fault", "a fault that the tasks suffer", func(fault string) error {
		faults = append(faults, fault)
		return nil
	})
	cmd := cli.New(cli.Records(RowRecord), func(in rows) rows {
		strike("main")
		return plans[*name](in)
	})
	cmd.Files(RowRecord)
	cmd.Output("single", func(t cli.Target) (reduce.Output[Row], error) {
		return output.Text(RowRecord, t.Path, output.SingleFile()), nil
	})
	cmd.Output("dealt", func(t cli.Target) (reduce.Output[Row], error) { return dealt{output.Text(RowRecord, t.Path)}, nil })
	cmd.Output("each", func(cli.Target) (reduce.Output[Row], error) { return output.Each(func(Row) error { return nil }), nil })
	cmd.Output("faulty", func(t cli.Target) (reduce.Output[Row], error) { return faulty{output.Text(RowRecord, t.Path)}, nil })
	cmd.Table("sqlite", RowTable, sqlite.Insert)
	cmd.Table("postgres", RowTable, faultyTable(postgres.Insert))
	cmd.Table("mysql", RowTable, faultyTable(mysql.Insert))
	cmd.Executor(spark.Flags())
	cmd.Main()
}

var plans = map[string]func(rows) rows{
	"copy":    func(in rows) rows { return reduce.Map(in, pass) },
	"sort":    func(in rows) rows { return reduce.Sort(in, RowByName) },
	"top":     func(in rows) rows { return reduce.Top(in, RowByN, 700) },
	"by":      func(in rows) rows { return reduce.By(reduce.Map(in, pass), RowByNameThenN, digest) },
	"combine": func(in rows) rows { return reduce.Combine(in, RowByName, add) },
	"groups":  func(in rows) rows { return reduce.Groups(in, RowByName, 4, span) },
	"nothing": func(in rows) rows { return reduce.Sort(reduce.Top(in, RowByN, 0), RowByName) },
	"join": func(in rows) rows {
		return reduce.Join(reduce.Top(in, RowByN, 100), RowByName, reduce.Map(in, pass), RowByNameThenN, pair)
	},
	"chain": func(in rows) rows {
		shared := reduce.By(reduce.Map(in, pass), RowByNameThenN, digest)
		joined := reduce.Join(shared, RowByName, reduce.Combine(in, RowByName, add), RowByName, pair)
		return reduce.Sort(reduce.Concat(joined, in, shared), RowByN)
	},
	"twice": func(in rows) rows {
		spans := reduce.Groups(in, RowByName, 2, span)
		return reduce.Concat(spans, reduce.Sort(in, RowByN), in, spans)
	},
	"unsteady": func(in rows) rows {
		if spark.InTask() {
			return reduce.Sort(in, RowByN)
		}
		return reduce.Sort(in, RowByName)
	},
	"seq": func(rows) rows { return input.Seq(slices.Values([]Row{{}})) },
	"select": func(rows) rows {
		return reduce.Sort(sqldb.Select(RowTable, postgres.URL(os.Getenv("SOURCE"))), RowByName)
	},
	"prelude": func(in rows) rows {
		if _, err := reduce.Run(context.Background(), in, prelude()); err != nil {
			log.Fatal(err)
		}
		return in
	},
	"env": func(in rows) rows {
		return reduce.Map(reduce.Top(in, RowByN, 1), func(t *reduce.Task[Row], _ Row) error {
			t.Emit(Row{Name: os.Getenv("WANTED"), N: len(os.Getenv("PRIVATE")), Note: os.Getenv("PGPASSWORD")})
			return nil
		})
	},
}

// prelude is the output of a local job that comes before the one on Spark.
func prelude() reduce.Output[Row] {
	switch place := os.Getenv("PRELUDE"); filepath.Ext(place) {
	case "":
		return output.Each(func(Row) error { return nil })
	case ".db":
		return sqlite.Insert(RowTable, place, sqldb.Append())
	default:
		return output.Text(RowRecord, place, output.Append())
	}
}

func pass(t *reduce.Task[Row], r Row) error {
	switch r.Note {
	case "bad":
		return reduce.Bad(errors.New("this row is bad"))
	case middle:
		strike("map")
	}
	t.Count("passed", 1)
	t.Emit(r)
	return nil
}

// digest depends on every row of a group, and on their order.
func digest(t *reduce.Task[Row], name string, group iter.Seq[Row]) error {
	n, sum := 0, crc32.NewIEEE()
	for r := range group {
		switch r.Note {
		case "poison":
			return errors.New("poisoned")
		case middle:
			strike("reduce")
		}
		n++
		_, _ = io.WriteString(sum, r.Note)
	}
	t.Count("digested", 1)
	t.Emit(Row{Name: name, N: n, Note: strconv.Itoa(int(sum.Sum32()))})
	return nil
}

func add(into *Row, from Row) error {
	into.N += from.N
	return nil
}

// span shows which groups a task was given.
func span(t *reduce.Task[Row], groups iter.Seq2[string, iter.Seq[Row]]) error {
	var names []string
	for name := range groups {
		names = append(names, name)
	}
	t.Emit(Row{Name: "span", N: len(names), Note: strings.Join(names[:min(len(names), 1)], "")})
	return nil
}

func pair(t *reduce.Task[Row], name string, left, right iter.Seq[Row]) error {
	return digest(t, name, slices.Values(slices.AppendSeq(slices.Collect(left), right)))
}

// dealt chooses its own parts, of which the last stays empty.
type dealt struct{ reduce.Output[Row] }

func (dealt) Partition() *reduce.Partition[Row] {
	return &reduce.Partition[Row]{Parts: 4, Of: func(r Row) int { return r.N % 3 }, Record: RowRecord}
}

// severalMain runs four jobs, of which the last depends on how each of the others ended.
func severalMain() error {
	ctx, on := context.Background(), spark.Master("stand-in", spark.Partitions(2))
	in := input.CSV(RowRecord, "in.csv")
	first, err := reduce.Run(ctx, plans["by"](in), output.Text(RowRecord, "first"), on)
	if err != nil {
		return err
	}
	_, refusal := reduce.Run(ctx, in, output.Text(RowRecord, "first"), on)
	repeat, err := reduce.Run(ctx, in, done{output.Null[Row]()}, on)
	if err != nil {
		return err
	}
	told := reduce.Map(reduce.Top(in, RowByN, 1), func(t *reduce.Task[Row], _ Row) error {
		t.Emit(Row{Name: "told", N: int(first.OutputRecords), Note: fmt.Sprint(first.AlreadyDone, refusal != nil, repeat.AlreadyDone)})
		return nil
	})
	_, err = reduce.Run(ctx, told, output.Text(RowRecord, "last"), on, reduce.OnProgress(func(p reduce.Progress) { fmt.Println(p) }))
	return err
}

// done finds in a task that it has the result already.
type done struct{ reduce.Output[Row] }

func (done) Open(context.Context, []byte, int, int) (reduce.Writer[Row], error) {
	return nil, reduce.ErrAlreadyDone
}
