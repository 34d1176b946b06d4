package sqlgen

import "strings"

// Create returns the CREATE TABLE statement for t.
func (d *Dialect) Create(t Table) string {
	return d.create(t, d.key(d, t))
}

// CreateKeyLast returns the statements that create t without its primary key,
// and that add the key. PostgreSQL loads faster between the two. Where the key
// orders the table itself, create has it and addKey is empty.
func (d *Dialect) CreateKeyLast(t Table) (create, addKey string) {
	if d != Postgres || len(t.Key) == 0 {
		return d.Create(t), ""
	}
	return d.create(t, ""), "ALTER TABLE " + d.Name(t) + " ADD " + d.key(d, t)
}

// Drop returns a statement that drops t if it exists.
func (d *Dialect) Drop(t Table) string { return "DROP TABLE IF EXISTS " + d.Name(t) }

func (d *Dialect) create(t Table, key string) string {
	var lines []string
	for _, c := range t.Columns {
		lines = append(lines, d.define(t, c))
	}
	if key != "" {
		lines = append(lines, key)
	}
	return "CREATE TABLE " + d.Name(t) + " (\n  " + strings.Join(lines, ",\n  ") + "\n)" + d.options(d, t)
}

func (d *Dialect) define(t Table, c Column) string {
	column := d.Quote(c.Name) + " " + d.Type(t, c)
	if d == Postgres && c.Kind == String && c.Type == "" && t.InKey(c) {
		column += ` COLLATE "C"` // the order of a job's keys, and the fastest to index
	}
	unfilled := c.Auto && c.Default == "" && !c.identity() && !c.stamped()
	if t.InKey(c) || !c.Null && !unfilled {
		column += " NOT NULL"
	}
	switch {
	case c.Default != "":
		column += " DEFAULT (" + c.Default + ")"
	case c.stamped():
		column += " DEFAULT " + d.now
	case c.identity():
		column += d.identity(t, c)
	}
	return column
}

func primaryKey(d *Dialect, t Table) string {
	if len(t.Key) == 0 {
		return ""
	}
	return "PRIMARY KEY (" + d.list(t.Key) + ")"
}
