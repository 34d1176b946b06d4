package main

import (
	"iter"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// A Sale is what join needs of an order line.
//
//reducegen:key ByCustomer group=Customer order=SKU,Cents
type Sale struct {
	Customer int64
	SKU      string
	Cents    int64
}

// A Customer has a name.
//
//reducegen:key ByID group=ID
type Customer struct {
	ID   int64 `csv:"customer"`
	Name string
}

// A NamedSale is a sale with its customer's name.
//
//reducegen:record
type NamedSale struct {
	Customer  int64
	Name, SKU string
	Cents     int64
}

func join(sales reduce.Stream[Sale]) reduce.Stream[NamedSale] {
	return reduce.Join(input.CSV(CustomerRecord, *customers), CustomerByID, sales, SaleByCustomer,
		func(t *reduce.Task[NamedSale], id int64, customers iter.Seq[Customer], sales iter.Seq[Sale]) error {
			for c := range customers {
				for s := range sales {
					t.Emit(NamedSale{id, c.Name, s.SKU, s.Cents})
				}
			}
			return nil
		})
}

// A Price is what a product once sold for.
//
//reducegen:key Dearest group=SKU order=-Cents
type Price struct {
	SKU   string
	Cents int64
}

func topThree(prices reduce.Stream[Price]) reduce.Stream[Price] {
	return reduce.By(prices, PriceDearest, func(t *reduce.Task[Price], _ string, prices iter.Seq[Price]) error {
		n := 0
		for p := range prices {
			t.Emit(p)
			if n++; n == 3 {
				break
			}
		}
		return nil
	})
}
