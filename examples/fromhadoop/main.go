// Fromhadoop is the Hadoop job in Visitors.java, moved over. It reads that job's
// SequenceFiles, sorts each user's clicks by time, and loads a table.
//
//	fromhadoop -in testdata/hits.seq -out postgres://localhost/app
package main

//go:generate go tool reducegen

import (
	"iter"
	"time"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/hadoop"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A Hit is a value of the input, whose keys are users.
//
//reducegen:writable Visitors$Hit
type Hit struct {
	At  time.Time
	URL string `writable:"utf"`
}

// A Click is a hit with its user.
//
//reducegen:key ByUser group=User order=At
type Click struct {
	User string
	Hit
}

// A Visitor is a row of the result.
//
//reducegen:table visitors key=Name
type Visitor struct {
	Name    string
	Landing string
	Clicks  int64
}

func toClick(t *reduce.Task[Click], p hadoop.Pair[string, Hit]) error {
	t.Emit(Click{p.Key, p.Value})
	return nil
}

func summarize(t *reduce.Task[Visitor], user string, clicks iter.Seq[Click]) error {
	v := Visitor{Name: user}
	for c := range clicks { // in time order
		if v.Clicks++; v.Clicks == 1 {
			v.Landing = c.URL
		}
	}
	t.Emit(v)
	return nil
}

func readClicks(pattern string, _ ...input.Option) reduce.Stream[Click] {
	return reduce.Map(hadoop.Input(hadoop.Text, HitWritable, pattern), toClick)
}

func visitors(clicks reduce.Stream[Click]) reduce.Stream[Visitor] {
	return reduce.By(clicks, ClickByUser, summarize)
}

func main() {
	cmd := cli.New(readClicks, visitors)
	cmd.Files(VisitorRecord)
	cmd.Table("postgres", VisitorTable, postgres.Insert)
	cmd.Main()
}
