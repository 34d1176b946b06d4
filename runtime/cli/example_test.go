package cli_test

import (
	"context"
	"os"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/reduce"
)

//go:generate go tool reducegen

//reducegen:key ByShop group=Shop
//reducegen:table sales key=Shop
type Sale struct {
	Shop  string
	Cents int
}

func totals(sales reduce.Stream[Sale]) reduce.Stream[Sale] {
	return reduce.Combine(sales, SaleByShop, func(into *Sale, from Sale) error {
		into.Cents += from.Cents
		return nil
	})
}

func Example() {
	cmd := cli.New(cli.Records(SaleRecord), totals)
	cmd.Files(SaleRecord)

	// A program calls cmd.Main, which does this with its own arguments and exits.
	cmd.Run(context.Background(), []string{"-in", "testdata/sales.csv", "-out", "csv:-", "-quiet"}, os.Stdout, os.Stderr)
	// Output:
	// shop,cents
	// east,900
	// north,950
}
