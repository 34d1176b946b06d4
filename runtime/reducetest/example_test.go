package reducetest_test

import (
	"context"
	"fmt"
	"iter"
	"testing"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

//go:generate go tool reducegen

//reducegen:key ByShop group=Shop
type Sale struct {
	Shop string
	Paid float64
}

func takings(t *reduce.Task[Sale], shop string, sales iter.Seq[Sale]) error {
	total := Sale{Shop: shop}
	for sale := range sales {
		total.Paid += sale.Paid
	}
	t.Emit(total)
	return nil
}

func ExampleBy() {
	t := &report{} // in a test, its *testing.T
	fmt.Println(reducetest.By(t, []Sale{{"north", 2.5}, {"east", 9}, {"north", 7}}, SaleByShop, takings))
	// Output: [{east 9} {north 9.5}]
}

func ExampleCheckMerge() {
	t := &report{} // in a test, its *testing.T
	reducetest.CheckMerge(t, []Sale{{"east", 0.1}, {"east", 0.4}}, SaleByShop, func(into *Sale, from Sale) error {
		into.Paid += from.Paid
		return nil
	})
	// Output: merge is not associative: with a = {Shop:east Paid:0.1}, b = {Shop:east Paid:0.1} and c = {Shop:east Paid:0.4}, (a+b)+c is {Shop:east Paid:0.6000000000000001} but a+(b+c) is {Shop:east Paid:0.6}
}

// A report stands in for a test, and prints its failures.
type report struct{ testing.TB }

func (*report) Helper()                  {}
func (*report) Context() context.Context { return context.Background() }
func (*report) Error(args ...any)        { fmt.Println(args...) }
