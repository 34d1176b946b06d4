package input_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

//go:generate go tool reducegen

//reducegen:record
type Item struct {
	Name      string `csv:"article" json:"sku"`
	UnitPrice float64
	Stock     *int
}

func show[T any](in reduce.Stream[T]) {
	_, err := reduce.Run(context.Background(), in, output.Each(func(v T) error {
		_, err := fmt.Println(v)
		return err
	}))
	if err != nil {
		fmt.Println(err)
	}
}

func ExampleCSV() {
	saved := "Price list;;\r\n;;\r\nUnit Price;Article;Stock\r\n1.299,50;Desk;n/a\r\n4,5;Pen;\r\n"
	show(input.CSV(ItemRecord, "-", input.Stdin(strings.NewReader(saved))))
	// Output:
	// {Desk 1299.5 <nil>}
	// {Pen 4.5 <nil>}
}

func ExampleDecimalComma() {
	saved := "article;unit_price;stock\nDesk;1.299;\n"
	show(input.CSV(ItemRecord, "-", input.Stdin(strings.NewReader(saved))))
	show(input.CSV(ItemRecord, "-", input.Stdin(strings.NewReader(saved)), input.DecimalComma()))
	// Output:
	// standard input:2: column "unit_price": "1.299" may have a thousands mark or a decimal mark; say which with input.DecimalPoint or input.DecimalComma
	// {Desk 1299 <nil>}
}

func ExampleJSONLines() {
	saved := `{"sku": "Pen", "unit_price": 4.5, "colour": "red"}`
	show(input.JSONLines(ItemRecord, "-", input.Stdin(strings.NewReader(saved))))
	// Output: {Pen 4.5 <nil>}
}

func ExampleLines() {
	lines := input.Lines("-", input.Stdin(strings.NewReader("to be\r\nor not")))
	show(reduce.Map(lines, func(t *reduce.Task[string], line string) error {
		for word := range input.Fields(line) {
			t.Emit(word)
		}
		return nil
	}))
	// Output:
	// to
	// be
	// or
	// not
}

func ExampleSeq() {
	show(input.Seq(strings.SplitSeq("east,west", ",")))
	// Output:
	// east
	// west
}
