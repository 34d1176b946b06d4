package mysql_test

import (
	"context"
	"log"
	"slices"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// The password comes from $MYSQL_PWD.
func Example() {
	words := input.Seq(slices.Values([]Word{{"to", 2}, {"be", 2}}))
	table := mysql.Insert(WordTable, "mysql://loader@db.example.com/shop?tls=true", sqldb.Upsert())
	if _, err := reduce.Run(context.Background(), words, table); err != nil {
		log.Fatal(err)
	}
}
