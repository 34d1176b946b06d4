package codec

// A Table binds records of type T to the rows of a SQL table, in any dialect.
// To load another table of the same shape, copy it and change the name.
type Table[T any] struct {
	Schema  string // empty for the connection's own
	Name    string
	Columns []Column
	Key     []string // the names of the primary key's columns

	// Bind sets the cell of each column from v. The cells may share memory with v.
	Bind func(row []Cell, v *T)
	// Scan sets v, which must be zero, from the cell of each column.
	Scan func(row []Cell, v *T)
}

// A Column describes the field behind one column.
type Column struct {
	Name  string
	Field string // the field's path in the record, for messages
	Kind  string // a Kind of package sqlgen
	Null  bool
	// Valuer marks a driver.Valuer, whose values need not be of Kind.
	Valuer bool

	// These come from the field's tag, and mean what they do in package sqlgen.
	Type    string
	Auto    bool
	Default string
}
