// Visitors loads one row for each user of a click log into SQLite. It is a whole job, with no command line.
package main

import (
	"context"
	"iter"
	"log"
	"time"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

//go:generate go tool reducegen

//reducegen:key ByUser group=User order=At
type Click struct {
	User string
	At   time.Time `csv:"time"`
	URL  string
}

//reducegen:table visitors key=User
type Visitor struct {
	User    string
	Landing string
	Clicks  int
}

func summarize(t *reduce.Task[Visitor], user string, clicks iter.Seq[Click]) error {
	v := Visitor{User: user}
	for c := range clicks { // in time order
		if v.Clicks == 0 {
			v.Landing = c.URL
		}
		v.Clicks++
	}
	t.Emit(v)
	return nil
}

func main() {
	clicks := input.CSV(ClickRecord, "logs/*.csv")
	visitors := reduce.By(clicks, ClickByUser, summarize)
	if _, err := reduce.Run(context.Background(), visitors, sqlite.Insert(VisitorTable, "app.db")); err != nil {
		log.Fatal(err)
	}
}
