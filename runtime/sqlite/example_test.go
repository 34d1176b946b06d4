package sqlite_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	ctx, file := context.Background(), filepath.Join(dir, "app.db")

	words := input.Seq(slices.Values([]Word{{"to", 2}, {"be", 2}}))
	if _, err := reduce.Run(ctx, words, sqlite.Insert(WordTable, file)); err != nil {
		panic(err)
	}

	stored := sqldb.Select(WordTable, sqlite.File(file))
	if _, err := reduce.Run(ctx, stored, output.Each(func(w Word) error {
		fmt.Println(w)
		return nil
	})); err != nil {
		panic(err)
	}
	// Output:
	// {be 2}
	// {to 2}
}
