// Join gives each customer's spending, and reports orders whose customer is unknown. It shows Join, and a flag of its own.
package main

//go:generate go tool reducegen

import (
	"flag"
	"iter"

	"github.com/reducegen/reducegen/runtime/cli"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

var customersFile = flag.String("customers", "customers.csv", "the `file` of customers; -in names the orders")

// A Customer has a name.
//
//reducegen:key ByID group=ID
type Customer struct {
	ID   int64
	Name string
}

// An Order is what a customer spent once.
//
//reducegen:key ByCustomer group=Customer
type Order struct {
	Customer int64
	Cents    int64
}

// Spending sums up a customer's orders. Name is absent if the customer is unknown.
//
//reducegen:record
type Spending struct {
	Customer int64
	Name     *string
	Orders   int
	Cents    int64
}

func spending(t *reduce.Task[Spending], id int64, customers iter.Seq[Customer], orders iter.Seq[Order]) error {
	s := Spending{Customer: id}
	for c := range customers {
		s.Name = &c.Name
	}
	for o := range orders {
		s.Orders++
		s.Cents += o.Cents
	}
	if s.Name == nil {
		t.Count("orders of unknown customers", int64(s.Orders))
	}
	t.Emit(s)
	return nil
}

func join(orders reduce.Stream[Order]) reduce.Stream[Spending] {
	customers := input.CSV(CustomerRecord, *customersFile)
	return reduce.Join(customers, CustomerByID, orders, OrderByCustomer, spending)
}

func main() {
	cmd := cli.New(cli.Records(OrderRecord), join)
	cmd.Files(SpendingRecord)
	cmd.Main()
}
