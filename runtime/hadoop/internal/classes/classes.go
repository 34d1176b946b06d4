// Package classes holds the Go side of the Java classes in ../../testdata. Only tests use it.
package classes

import (
	"time"
)

//go:generate go tool reducegen

// TextLong is the composite key of the fixtures.
//
//reducegen:writable HadoopFixtures$TextLong
type TextLong struct {
	Text   string
	Number int64
}

// Order has a field of every form.
//
//reducegen:writable Oracle$Order
type Order struct {
	Note     string `writable:"utf"`
	Paid     bool
	Flags    byte
	Shop     int16
	Lines    int   `writable:"int"`
	Units    int   `writable:"vint"`
	Cents    int64 `writable:"vlong"`
	Weight   float32
	Discount float64
	Customer TextLong
	At       time.Time
	Token    []byte
	Coupon   *string
	Tags     []string
	Local    string `writable:"-"`
}
