// Package writables has the shapes of field that a Writable can hold. Real Hadoop checks the everyday ones in runtime/hadoop.
package writables

import (
	"database/sql"
	"time"
)

type (
	Cents int64
	Day   time.Time
	Name  string
)

type Place struct {
	City Name `writable:"utf"`
	Zip  uint16
}

//reducegen:writable com.example.Job$Shapes
type Shapes struct {
	Place
	Price   Cents  `writable:"vint"`
	Small   int8   `writable:"long"`
	Count   uint64 `writable:"vlong"`
	On      Day
	ID      [2]byte
	Grid    [][]int32 `writable:"vint"`
	Stops   []Place
	Home    *Place
	Age     sql.NullInt32
	Mark    *struct{}
	Nothing [3]struct{}
	Next    *Shapes        `writable:"-"`
	Extra   map[string]int `writable:"-"`
}

//reducegen:writable
type in struct{ Words []string }

//reducegen:writable com.example.Empty
type Empty struct{}
