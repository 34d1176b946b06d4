package sqlgen

import "slices"

// SQLite is the dialect of SQLite.
var SQLite = &Dialect{
	name:  "sqlite",
	quote: `"`,
	// OR ABORT overrides a table's own ON CONFLICT IGNORE or REPLACE, which lose rows.
	insert:   "INSERT OR ABORT INTO ",
	now:      "(strftime('%Y-%m-%dT%H:%M:%f000000Z'))",
	typeOf:   sqliteType,
	identity: func(Table, Column) string { return " PRIMARY KEY" },
	key:      sqliteKey,
	options: func(_ *Dialect, t Table) string {
		if len(t.Key) == 0 || slices.ContainsFunc(t.Columns, Column.identity) {
			return ""
		}
		return " WITHOUT ROWID"
	},
	onConflict: onConflictUpdate,
	nameFault:  func(string) string { return "" },
}

func sqliteType(_ Table, c Column) string {
	switch {
	case c.Kind.Integer(), c.Kind == Bool:
		return "INTEGER"
	case c.Kind == Float32, c.Kind == Float64:
		return "REAL"
	case c.Kind == Bytes:
		return "BLOB"
	}
	return "TEXT"
}

// sqliteKey leaves the primary key to an identity, as SQLite numbers no other column.
func sqliteKey(d *Dialect, t Table) string {
	i := slices.IndexFunc(t.Columns, Column.identity)
	switch {
	case i < 0:
		return primaryKey(d, t)
	case len(t.Key) == 0, slices.Equal(t.Key, []string{t.Columns[i].Name}):
		return ""
	}
	return "UNIQUE (" + d.list(t.Key) + ")"
}
