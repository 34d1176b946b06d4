package main

import "time"

//go:generate go tool reducegen

// A Total is a row of the table that examples/sales loads.
//
//reducegen:key ByRegion group=Region
//reducegen:table sales key=Region,Customer
type Total struct {
	Region   string `gorm:"primaryKey"`
	Customer int64  `gorm:"primaryKey;autoIncrement:false"`
	Orders   int64
	Units    int64
	Cents    int64
	FirstDay time.Time
	LastDay  time.Time
}

// TableName names the table for GORM.
func (Total) TableName() string { return TotalTable.Name }
