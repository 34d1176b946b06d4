// Package codec benchmarks the generated codecs beside tinylib/msgp and encoding/gob.
package codec

import "time"

//go:generate go tool reducegen
//go:generate go tool msgp -io=false -tests=false -o msgp_gen.go

// Tuples are msgp's fastest form: they leave out the names of the fields.
//msgp:tuple Click Order Line Word

// Click is a flat record.
//
//reducegen:key ByUser group=User order=At
type Click struct {
	User  string
	At    time.Time
	URL   string
	Bytes int64
}

// Order is a nested record.
//
//reducegen:record
type Order struct {
	ID       int64
	Customer string
	Placed   time.Time
	Paid     bool
	Discount *float64
	Lines    []Line
}

// Line is part of an Order.
type Line struct {
	SKU      string
	Quantity int32
	Cents    int64
}

// Word has a short key whose length cannot be predicted.
//
//reducegen:key ByText group=Text
type Word struct {
	Text  string
	Count int64
}
