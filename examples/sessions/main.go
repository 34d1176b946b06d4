// Sessions cuts each user's clicks into visits. It shows a secondary sort.
package main

//go:generate go tool reducegen

import (
	"flag"
	"iter"
	"time"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/cli/seq"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

var gap = flag.Duration("gap", 30*time.Minute, "a longer pause than this starts a new session")

// A Click is a row of the log.
//
//reducegen:key ByUser group=User order=At
type Click struct {
	User  string
	At    time.Time `csv:"time" json:"time"`
	URL   string
	Bytes int64
}

// A Session is a run of one user's clicks with no long pause.
//
//reducegen:table sessions key=User,Started
type Session struct {
	User     string
	Started  time.Time
	Ended    time.Time
	Clicks   int64
	Bytes    int64
	EntryURL string
	ExitURL  string
}

func cut(t *reduce.Task[Session], user string, clicks iter.Seq[Click]) error {
	var s Session
	for c := range clicks { // in time order
		at := c.At.UTC()
		if s.Clicks > 0 && at.After(s.Ended.Add(*gap)) {
			t.Emit(s)
			s.Clicks = 0
		}
		if s.Clicks == 0 {
			s = Session{User: user, Started: at, EntryURL: c.URL}
		}
		s.Ended, s.ExitURL = at, c.URL
		s.Clicks++
		s.Bytes += c.Bytes
	}
	t.Emit(s)
	return nil
}

func sessionize(clicks reduce.Stream[Click]) reduce.Stream[Session] {
	return reduce.By(clicks, ClickByUser, cut)
}

func main() {
	cmd := cli.New(cli.Records(ClickRecord), sessionize)
	cmd.Files(SessionRecord)
	cmd.Output("seq", seq.Rows(SessionRecord))
	cmd.Table("sqlite", SessionTable, sqlite.Insert)
	cmd.Table("postgres", SessionTable, postgres.Insert)
	cmd.Table("mysql", SessionTable, mysql.Insert)
	cmd.Executor(spark.Flags())
	cmd.Main()
}
