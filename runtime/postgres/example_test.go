package postgres_test

import (
	"context"
	"log"
	"slices"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// The password comes from $PGPASSWORD or ~/.pgpass.
func Example() {
	words := input.Seq(slices.Values([]Word{{"to", 2}, {"be", 2}}))
	table := postgres.Insert(WordTable, "postgres://loader@db.example.com/shop?sslmode=verify-full", sqldb.Upsert())
	if _, err := reduce.Run(context.Background(), words, table); err != nil {
		log.Fatal(err)
	}
}
