// Package sqlgen turns the description of a table into SQL text for
// PostgreSQL, MySQL, MariaDB and SQLite.
//
// Every function is pure. Identifiers are always quoted, and values are never
// written into a statement, only bound. The package knows no driver, no Go
// source and no job.
package sqlgen

import "slices"

// A Table describes a table as a program sees it.
type Table struct {
	Schema  string // empty for the connection's own
	Name    string
	Columns []Column
	Key     []string // the names of the primary key's columns
}

// A Column describes one column.
type Column struct {
	Name string
	Kind Kind
	Null bool
	// Type, if set, is SQL that stands in for the dialect's type for Kind.
	Type string
	// Auto marks a column that the database fills, and that INSERT leaves out.
	// Without a Default, an integer is an identity and a time is that of the insert.
	Auto bool
	// Default is a SQL expression.
	Default string
}

// A Kind is the sort of value in a column, whatever the dialect calls it.
type Kind string

// The kinds of column.
const (
	Bool    Kind = "bool"
	Int16   Kind = "int16"
	Int32   Kind = "int32"
	Int64   Kind = "int64"
	Uint64  Kind = "uint64"
	Float32 Kind = "float32"
	Float64 Kind = "float64"
	Decimal Kind = "decimal"
	String  Kind = "string"
	Bytes   Kind = "bytes"
	Time    Kind = "time"
	Date    Kind = "date"
	JSON    Kind = "json"
	UUID    Kind = "uuid"
)

// Integer reports whether k is one of the integer kinds.
func (k Kind) Integer() bool { return k == Int16 || k == Int32 || k == Int64 || k == Uint64 }

// Filled returns the columns that an INSERT gives values for.
func (t Table) Filled() []Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Auto })
}

// InKey reports whether c is part of the primary key.
func (t Table) InKey(c Column) bool { return slices.Contains(t.Key, c.Name) }

func (c Column) identity() bool { return c.Auto && c.Default == "" && c.Kind.Integer() }

func (c Column) stamped() bool { return c.Auto && c.Default == "" && c.Kind == Time }

func names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}
