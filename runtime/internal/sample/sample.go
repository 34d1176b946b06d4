// Package sample holds the records that the tests of the file formats read and write.
package sample

import (
	"database/sql"
	"encoding/json"
	"net/netip"
	"time"
)

//go:generate go tool reducegen

// An Order is a line of a sale.
//
//reducegen:record
type Order struct {
	Region   string
	Customer int64
	Day      time.Time
	Quantity int
	Cents    int64
}

// A Click is a request for a page.
//
//reducegen:record
type Click struct {
	User     string
	At       time.Time `csv:"time" json:"time"`
	EntryURL string
	Bytes    int
}

// A Pair takes any two cells.
//
//reducegen:record
type Pair struct{ A, B string }

// A Word takes any one cell.
//
//reducegen:record
type Word struct{ Word string }

// A Price has a float.
//
//reducegen:record
type Price struct {
	Item  string
	Price float64
}

// A Maybe can be blank in every way.
//
//reducegen:record
type Maybe struct {
	Note  *string
	Name  sql.NullString
	Count *int
}

// Scalars has every kind of cell.
//
//reducegen:record
type Scalars struct {
	Text     string
	Flag     bool
	Small    int8
	Large    int64
	Unsigned uint64
	Single   float32
	Double   float64
	Data     []byte
	Hash     [4]byte
	At       time.Time
	Stamp    time.Time `layout:"unixmilli"`
	Wait     time.Duration
	Addr     netip.Addr
	Note     *string
	Until    sql.Null[time.Time]
	Home     *Address
}

// An Address is flattened in text, and an object in JSON.
type Address struct {
	City    string
	ZipCode *int
}

// A Document has fields that only JSON can hold.
//
//reducegen:record
type Document struct {
	ID      int `json:"_id"`
	Tags    []string
	Scores  map[string]float64
	ByYear  map[int][]Address
	Corner  [2]int
	Raw     json.RawMessage
	Parent  *Document
	Private string `json:"-"`
}
