package schema

import (
	"slices"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// A Table is the model of a table directive.
type Table struct {
	Schema, Name string
	Columns      []Column
	Key          []string // the names of columns
}

// SQL returns the table as package sqlgen takes it.
func (t *Table) SQL() sqlgen.Table {
	table := sqlgen.Table{Schema: t.Schema, Name: t.Name, Key: t.Key}
	for _, c := range t.Columns {
		table.Columns = append(table.Columns, c.Column)
	}
	return table
}

func (c *checker) table(t *Type, d *directive) {
	name := d.args[0]
	table := &Table{Name: name.text}
	if schema, rest, qualified := strings.Cut(name.text, "."); qualified {
		table.Schema, table.Name = schema, rest
	}
	if parts := strings.Split(name.text, "."); len(parts) > 2 || slices.Contains(parts, "") {
		c.errorf(name.pos, "%s: %q is not a table's name; write table or schema.table", t.Name, name.text)
	}
	if strings.ContainsAny(name.text, "\"'`[]") {
		c.errorf(name.pos, "%s: the quotes would be part of the table's name; remove them, as every name is quoted in the SQL", t.Name)
	}
	before := len(c.diagnostics)
	for _, leaf := range t.Shape.Leaves("db", Valuer|TextMarshaler) {
		column := c.column(t, leaf)
		twin := slices.IndexFunc(table.Columns, func(other Column) bool { return strings.EqualFold(other.Name, column.Name) })
		if twin >= 0 {
			c.fieldErrorf(t, leaf.Path, "%s also has the column %q; name one of them otherwise, with a db tag", table.Columns[twin].Path, column.Name)
		}
		table.Columns = append(table.Columns, column)
	}
	if len(table.SQL().Filled()) == 0 && len(c.diagnostics) == before {
		c.errorf(d.pos, "%s: the table has no column to fill; add a field", t.Name)
	}
	for _, w := range d.options["key"] {
		c.tableKey(t, table, w)
	}
	c.declare(t, t.Name+"Table", d.pos)
	t.Table = table
}

// tableKey adds to the primary key the columns of one field, which may be a struct.
func (c *checker) tableKey(t *Type, table *Table, w word) {
	path := c.field(t, w)
	if path == nil {
		return
	}
	problem := `a key must be stored; remove its tag db:"-", or name the whole of the field that holds it`
	for i := range table.Columns {
		column := &table.Columns[i]
		if !column.Path.HasPrefix(path) {
			continue
		}
		switch problem = ""; {
		case slices.Contains(table.Key, column.Name):
			problem = "it is in the key twice; remove one"
		case column.Shape.Optional() || column.Path.Pointers() != nil:
			problem = "a primary key cannot be NULL; make the field required, or remove it from key="
		case column.Kind == sqlgen.JSON:
			problem = "JSON cannot be a primary key; remove it from key="
		}
		if problem != "" {
			break
		}
		table.Key, column.Null = append(table.Key, column.Name), false
	}
	if problem != "" {
		c.errorf(w.pos, "%s.%s: %s", t.Name, w.text, problem)
	}
}
