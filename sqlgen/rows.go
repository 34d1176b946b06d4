package sqlgen

import "strings"

// Insert returns a statement that inserts the given number of rows. It binds
// the filled columns of each row in turn.
func (d *Dialect) Insert(t Table, rows int) string {
	return d.into(t) + d.values(len(t.Filled()), rows)
}

// InsertByPosition is like [Dialect.Insert] but names no column, so it binds
// every column of the table in the table's own order.
func (d *Dialect) InsertByPosition(t Table, rows int) string {
	return d.insert + d.Name(t) + d.values(len(t.Columns), rows)
}

// Upsert is like [Dialect.Insert], but a row whose key is taken updates the row
// that has it. The table must have a key, which no two of the rows may share.
func (d *Dialect) Upsert(t Table, rows int) string {
	return d.Insert(t, rows) + d.onConflict(d, t)
}

// InsertFrom returns a statement that inserts into t the rows of from, which has t's filled columns.
func (d *Dialect) InsertFrom(t, from Table) string {
	return d.into(t) + " SELECT " + d.list(names(t.Filled())) + " FROM " + d.Name(from)
}

// UpsertFrom is to [Dialect.InsertFrom] what Upsert is to Insert.
func (d *Dialect) UpsertFrom(t, from Table) string {
	// Without a WHERE, SQLite takes the ON for that of a join.
	return d.InsertFrom(t, from) + " WHERE true" + d.onConflict(d, t)
}

// Select returns a query for every column of the rows in which each column
// named in where equals a bound value. The rows are in key order.
func (d *Dialect) Select(t Table, where ...string) string {
	query := "SELECT " + d.list(names(t.Columns)) + d.from(t, where)
	if len(t.Key) > 0 {
		query += " ORDER BY " + d.list(t.Key)
	}
	return query
}

// Exists returns a query that yields one row if [Dialect.Select] would yield any.
func (d *Dialect) Exists(t Table, where ...string) string {
	return "SELECT 1" + d.from(t, where) + " LIMIT 1"
}

// Delete returns a statement that deletes the rows that [Dialect.Select] would yield.
func (d *Dialect) Delete(t Table, where ...string) string {
	return "DELETE" + d.from(t, where)
}

func (d *Dialect) into(t Table) string {
	return d.insert + d.Name(t) + " (" + d.list(names(t.Filled())) + ")"
}

func (d *Dialect) values(columns, rows int) string {
	tuples := make([]string, rows)
	marks := make([]string, columns)
	for row := range tuples {
		for i := range marks {
			marks[i] = d.placeholder(row*columns + i + 1)
		}
		tuples[row] = "(" + strings.Join(marks, ", ") + ")"
	}
	return " VALUES " + strings.Join(tuples, ", ")
}

func (d *Dialect) from(t Table, where []string) string {
	clause, joiner := " FROM "+d.Name(t), " WHERE "
	for i, name := range where {
		value := d.placeholder(i + 1)
		for _, c := range t.Columns {
			if c.Name == name && c.Kind == String && d.collation != "" {
				value = "CONVERT(? USING utf8mb4) COLLATE " + d.collation
			}
		}
		clause += joiner + d.Quote(name) + " = " + value
		joiner = " AND "
	}
	return clause
}

// onConflictUpdate is the upsert of PostgreSQL and SQLite. A table that is all
// key sets its key, so that every row counts as affected.
func onConflictUpdate(d *Dialect, t Table) string {
	var sets []string
	for _, c := range t.Filled() {
		if !t.InKey(c) || len(t.Key) == len(t.Filled()) {
			sets = append(sets, d.Quote(c.Name)+" = excluded."+d.Quote(c.Name))
		}
	}
	return " ON CONFLICT (" + d.list(t.Key) + ") DO UPDATE SET " + strings.Join(sets, ", ")
}
