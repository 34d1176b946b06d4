package sqldb_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

func inMemory() *sql.DB {
	pool, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		panic(err)
	}
	pool.SetMaxOpenConns(1) // each connection would have a database of its own
	return pool
}

// Load and Scan need no job.
func Example() {
	ctx, pool := context.Background(), inMemory()
	defer pool.Close()

	visitors := []Visitor{{"ann", 1}, {"bob", 2}}
	err := sqldb.Load(ctx, VisitorTable, sqldb.Pool(pool, sqlgen.SQLite), slices.Values(visitors))
	if err != nil {
		panic(err)
	}

	rows, err := pool.QueryContext(ctx, "SELECT * FROM visitors WHERE clicks > ?", 1) //nolint:rowserrcheck // Scan does
	if err != nil {
		panic(err)
	}
	for v, err := range sqldb.Scan(VisitorTable, rows) {
		fmt.Println(v, err)
	}
	// Output: {bob 2} <nil>
}

func ExampleBatch() {
	ctx, pool := context.Background(), inMemory()
	defer pool.Close()
	db, visitors := sqldb.Pool(pool, sqlgen.SQLite), slices.Values([]Visitor{{"ann", 1}})

	for range 2 {
		err := sqldb.Load(ctx, VisitorTable, db, visitors, sqldb.Append(), sqldb.Batch("2026-03-01"))
		fmt.Println(errors.Is(err, reduce.ErrAlreadyDone))
	}
	// Output:
	// false
	// true
}

// Two tables commit together.
func ExampleTx() {
	ctx, pool := context.Background(), inMemory()
	defer pool.Close()
	visitors, totals := slices.Values([]Visitor{{"ann", 1}}), slices.Values([]Total{{Region: "eu", Cents: 250}})

	loadBoth := func() error {
		tx, err := pool.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
		db := sqldb.Tx(tx, sqlgen.SQLite)
		if err := sqldb.Load(ctx, VisitorTable, db, visitors, sqldb.Replace()); err != nil {
			return err
		}
		if err := sqldb.Load(ctx, TotalTable, db, totals, sqldb.Upsert()); err != nil {
			return err
		}
		return tx.Commit()
	}
	fmt.Println(loadBoth())
	// Output: <nil>
}

func ExampleQuery() {
	ctx, pool := context.Background(), inMemory()
	defer pool.Close()
	db := sqldb.Pool(pool, sqlgen.SQLite)
	if err := sqldb.Load(ctx, VisitorTable, db, slices.Values([]Visitor{{"ann", 1}, {"bob", 2}})); err != nil {
		panic(err)
	}

	busy := sqldb.Query(VisitorTable, db, "SELECT * FROM visitors WHERE clicks > ?", 1)
	_, err := reduce.Run(ctx, busy, output.Each(func(v Visitor) error {
		fmt.Println(v)
		return nil
	}))
	if err != nil {
		panic(err)
	}
	// Output: {bob 2}
}
