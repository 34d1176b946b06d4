// Tutorial is the program that docs/tutorial.md arrives at.
package main

//go:generate go tool reducegen

import (
	"iter"
	"time"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// An Order is one line of the input.
//
//reducegen:key ByCustomer group=Customer order=Day
type Order struct {
	Customer string
	Day      time.Time
	Item     string
	Cents    int64
}

// A Profile sums up one customer.
//
//reducegen:table profiles key=Customer
type Profile struct {
	Customer   string
	FirstItem  string
	Cents      int64
	LongestGap int // in days
}

func profile(t *reduce.Task[Profile], customer string, orders iter.Seq[Order]) error {
	p := Profile{Customer: customer}
	var last time.Time
	for o := range orders { // oldest first
		if last.IsZero() {
			p.FirstItem, last = o.Item, o.Day
		}
		p.Cents += o.Cents
		p.LongestGap = max(p.LongestGap, int(o.Day.Sub(last).Hours()/24))
		last = o.Day
	}
	t.Emit(p)
	return nil
}

func command() *cli.Command[Order, Profile] {
	cmd := cli.New(cli.Records(OrderRecord), func(orders reduce.Stream[Order]) reduce.Stream[Profile] {
		return reduce.By(orders, OrderByCustomer, profile)
	})
	cmd.Files(ProfileRecord)
	cmd.Table("sqlite", ProfileTable, sqlite.Insert)
	return cmd
}

func main() { command().Main() }
