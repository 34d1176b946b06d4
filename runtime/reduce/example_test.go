package reduce_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

//go:generate go tool reducegen

//reducegen:key ByShop group=Shop
//reducegen:key Dearest group=Shop order=-Cents
type Sale struct {
	Shop  string
	Cents int
}

var sales = input.Seq(slices.Values([]Sale{{"north", 250}, {"east", 900}, {"north", 700}, {"east", -1}}))

func printed[T any]() reduce.Output[T] {
	return output.Each(func(v T) error {
		_, err := fmt.Println(v)
		return err
	})
}

func ExampleBy() {
	best := reduce.By(sales, SaleDearest, func(t *reduce.Task[string], shop string, sales iter.Seq[Sale]) error {
		for sale := range sales {
			t.Emit(fmt.Sprint(shop, " ", sale.Cents))
			break
		}
		return nil
	})
	if _, err := reduce.Run(context.Background(), best, printed[string]()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// east 900
	// north 700
}

func ExampleCombine() {
	totals := reduce.Combine(sales, SaleByShop, func(into *Sale, from Sale) error {
		into.Cents += from.Cents
		return nil
	})
	if _, err := reduce.Run(context.Background(), totals, printed[Sale]()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {east 899}
	// {north 950}
}

func ExampleGroups() {
	numbered := reduce.Groups(sales, SaleByShop, 1, func(t *reduce.Task[string], shops iter.Seq2[string, iter.Seq[Sale]]) error {
		n := 0 // what a task sets up serves all of its groups
		for shop := range shops {
			n++
			t.Emit(fmt.Sprintf("%d. %s", n, shop))
		}
		t.Emit(fmt.Sprint(n, " shops"))
		return nil
	})
	if _, err := reduce.Run(context.Background(), numbered, printed[string]()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 1. east
	// 2. north
	// 2 shops
}

func ExampleSkipBad() {
	dir, err := os.MkdirTemp("", "rejects")
	if err != nil {
		log.Panic(err)
	}
	defer os.RemoveAll(dir)

	checked := reduce.Map(sales, func(t *reduce.Task[Sale], sale Sale) error {
		if sale.Cents < 0 {
			return reduce.Bad(errors.New("a negative price"))
		}
		t.Emit(sale)
		return nil
	})
	counters, err := reduce.Run(context.Background(), checked, output.Null[Sale](), reduce.SkipBad(10, filepath.Join(dir, "rejects.jsonl")))
	fmt.Println(counters.OutputRecords, "kept,", counters.SkippedRecords, "skipped,", err)
	// Output: 3 kept, 1 skipped, <nil>
}
