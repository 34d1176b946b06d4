package dbms

import (
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// A Table is what the database says of a table.
type Table struct {
	Schema, Name string // as the catalog spells them
	Exists       bool
	Columns      []Column
	// Uniques holds the columns of each index that an upsert can match rows by.
	Uniques [][]string
	// Cascades names the tables whose rows change when a row of this one is deleted.
	Cascades []string
	// Fault says why no load can be all or nothing.
	Fault string
	// InsertsOnly is set if a bulk load would not do what INSERT does.
	InsertsOnly bool
	// StaleReads is set if the session's transaction cannot see rows committed since it began.
	StaleReads bool
}

// A Column is what the database says of a column.
type Column struct {
	Name string // as the struct spells it, if it has the column
	Type string
	Shape
	Null     bool
	Optional bool // an INSERT may leave it out
	Computed bool // an INSERT must leave it out
	// Barred names a sequence that its default needs and the user may not use.
	Barred string
}

// A Privilege is the right to do one thing to a table.
type Privilege string

// The privileges that a load may need.
const (
	Select Privilege = "SELECT"
	Insert Privilege = "INSERT"
	Update Privilege = "UPDATE"
	Delete Privilege = "DELETE"
	Create Privilege = "CREATE"
	Alter  Privilege = "ALTER"
	Drop   Privilege = "DROP"
)

// foresee returns the columns that t will have once it is created.
func foresee(d *sqlgen.Dialect, t sqlgen.Table, shape func(declared string, field sqlgen.Kind) Shape) []Column {
	columns := make([]Column, len(t.Columns))
	for i, c := range t.Columns {
		declared := d.Type(t, c)
		columns[i] = Column{Name: c.Name, Type: declared, Shape: shape(declared, c.Kind), Null: c.Null && !t.InKey(c), Optional: c.Auto}
	}
	return columns
}

// respell gives the catalog's names the spelling of t, in a system that ignores their case.
func (live *Table) respell(t sqlgen.Table) {
	spell := func(name *string) {
		for _, c := range t.Columns {
			if strings.EqualFold(c.Name, *name) {
				*name = c.Name
			}
		}
	}
	for i := range live.Columns {
		spell(&live.Columns[i].Name)
	}
	for _, index := range live.Uniques {
		for i := range index {
			spell(&index[i])
		}
	}
}
