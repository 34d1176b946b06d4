// Nightly loads one day's takings into a table that holds every day's. It is safe to
// run again: a day's rows replace that day's, all at once, and no other day is touched.
//
//	DATABASE=postgres://host/shop nightly -in orders -day 2026-03-01
//
// It reads orders/2026-03-01.csv. DATABASE may also be a mysql:// URL or a SQLite file.
package main

//go:generate go tool reducegen

import (
	"cmp"
	"context"
	"flag"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// An Order is a line of a day's file.
//
//reducegen:record
type Order struct {
	Day    time.Time
	Region string
	Cents  int64
}

// Takings sum up one day in one region.
//
//reducegen:key ByRegion group=Day,Region
//reducegen:table takings key=Day,Region
type Takings struct {
	Day    time.Time `db:",date"`
	Region string
	Orders int64
	Cents  int64
}

func takingsOf(t *reduce.Task[Takings], o Order) error {
	t.Emit(Takings{o.Day, o.Region, 1, o.Cents})
	return nil
}

func add(into *Takings, from Takings) error {
	into.Orders += from.Orders
	into.Cents += from.Cents
	return nil
}

func loadDay(ctx context.Context, db sqldb.Database, dir string, day time.Time) (reduce.Counters, error) {
	orders := input.CSV(OrderRecord, filepath.Join(dir, day.Format(time.DateOnly)+".csv"))
	takings := reduce.Combine(reduce.Map(orders, takingsOf), TakingsByRegion, add)
	return reduce.Run(ctx, takings, sqldb.Insert(TakingsTable, db, sqldb.ReplaceWhere("day", day)))
}

func database(address string) sqldb.Database {
	switch scheme, _, _ := strings.Cut(address, "://"); scheme {
	case "postgres", "postgresql":
		return postgres.URL(address)
	case "mysql", "mariadb":
		return mysql.URL(address)
	}
	return sqlite.File(address)
}

func run(dir, date string) error {
	day, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	counters, err := loadDay(ctx, database(cmp.Or(os.Getenv("DATABASE"), "shop.db")), dir, day)
	if err == nil {
		log.Printf("%s: %d orders in %d regions", date, counters.InputRecords, counters.OutputRecords)
	}
	return err
}

func main() {
	dir := flag.String("in", "orders", "the `directory` that has a file for each day")
	date := flag.String("day", time.Now().AddDate(0, 0, -1).Format(time.DateOnly), "the `day` to load")
	flag.Parse()
	if err := run(*dir, *date); err != nil {
		log.Fatal(err)
	}
}
