package sqlgen

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// A Dialect writes the SQL of one database.
type Dialect struct {
	name     string
	quote    string
	numbered bool   // placeholders are $1, $2 and not ?
	insert   string // how an INSERT starts
	now      string // the default that stamps a row
	// collation is needed where text would otherwise not compare by its bytes.
	collation string

	typeOf     func(t Table, c Column) string
	identity   func(t Table, c Column) string
	key        func(d *Dialect, t Table) string // the table's constraint, if it needs one
	options    func(d *Dialect, t Table) string
	onConflict func(d *Dialect, t Table) string
	nameFault  func(name string) string
}

// Dialects returns every dialect.
func Dialects() []*Dialect { return []*Dialect{Postgres, MySQL, MariaDB, SQLite} }

// String returns "postgres", "mysql", "mariadb" or "sqlite".
func (d *Dialect) String() string { return d.name }

// Quote returns name as an identifier.
func (d *Dialect) Quote(name string) string {
	return d.quote + strings.ReplaceAll(name, d.quote, d.quote+d.quote) + d.quote
}

// Name returns the quoted name of t, with its schema if it has one.
func (d *Dialect) Name(t Table) string {
	if t.Schema == "" {
		return d.Quote(t.Name)
	}
	return d.Quote(t.Schema) + "." + d.Quote(t.Name)
}

// Type returns the type that [Dialect.Create] gives to column c of t.
func (d *Dialect) Type(t Table, c Column) string {
	if c.Type != "" {
		return c.Type
	}
	return d.typeOf(t, c)
}

// Validate reports every name in t that the database would refuse or change.
func (d *Dialect) Validate(t Table) error {
	all := append([]string{t.Name}, names(t.Columns)...)
	if t.Schema != "" {
		all = append(all, t.Schema)
	}
	var faults []error
	for _, name := range all {
		fault := d.nameFault(name)
		if name == "" || strings.Contains(name, "\x00") || !utf8.ValidString(name) {
			fault = "must be UTF-8, not empty and without NUL"
		}
		if fault != "" {
			faults = append(faults, fmt.Errorf("the name %.80q %s; choose another", name, fault))
		}
	}
	return errors.Join(faults...)
}

func (d *Dialect) list(names []string) string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = d.Quote(name)
	}
	return strings.Join(quoted, ", ")
}

func (d *Dialect) placeholder(n int) string {
	if d.numbered {
		return fmt.Sprint("$", n)
	}
	return "?"
}
