// Sales totals order lines by region and customer. It shows a key of two fields.
package main

//go:generate go tool reducegen

import (
	"time"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/cli/seq"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/spark"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// An Order is one line of an order.
//
//reducegen:record
type Order struct {
	Region   string
	Customer int64
	Day      time.Time
	Quantity int64
	Cents    int64
}

// A Total sums up some orders of one customer in one region.
//
//reducegen:key ByCustomer group=Region,Customer
//reducegen:table sales key=Region,Customer
type Total struct {
	Region   string
	Customer int64
	Orders   int64
	Units    int64
	Cents    int64
	FirstDay time.Time
	LastDay  time.Time
}

func totalOf(t *reduce.Task[Total], o Order) error {
	day := o.Day.UTC()
	t.Emit(Total{o.Region, o.Customer, 1, o.Quantity, o.Cents, day, day})
	return nil
}

func add(into *Total, from Total) error {
	into.Orders += from.Orders
	into.Units += from.Units
	into.Cents += from.Cents
	if from.FirstDay.Before(into.FirstDay) {
		into.FirstDay = from.FirstDay
	}
	if from.LastDay.After(into.LastDay) {
		into.LastDay = from.LastDay
	}
	return nil
}

func rollUp(orders reduce.Stream[Order]) reduce.Stream[Total] {
	return reduce.Combine(reduce.Map(orders, totalOf), TotalByCustomer, add)
}

func main() {
	cmd := cli.New(cli.Records(OrderRecord), rollUp)
	cmd.Files(TotalRecord)
	cmd.Output("seq", seq.Rows(TotalRecord))
	cmd.Table("sqlite", TotalTable, sqlite.Insert)
	cmd.Table("postgres", TotalTable, postgres.Insert)
	cmd.Table("mysql", TotalTable, mysql.Insert)
	cmd.Executor(spark.Flags())
	cmd.Main()
}
