package schema

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// A Column is a field as a table stores it.
type Column struct {
	sqlgen.Column
	Path  Path
	Shape *Shape // of the field, which may be optional
	Via   Via
}

// Via says what turns a field into a SQL value.
type Via int

// The ways to a SQL value.
const (
	ViaKind Via = iota // the kind of its shape
	ViaValuer
	ViaText
	ViaJSON
)

// Value returns the shape of the field when it is present.
func (c Column) Value() *Shape {
	if c.Shape.Optional() {
		return c.Shape.Elem
	}
	return c.Shape
}

var columnOptions = []string{"auto", "date", "json", "type", "default"}

func (c *checker) column(t *Type, leaf Leaf) Column {
	column := Column{Path: leaf.Path, Shape: leaf.Shape}
	column.Name = leaf.Name
	column.Via, column.Kind = sqlForm(column.Value())
	for _, option := range joinOptions(leaf.Options) {
		if problem := column.apply(option); problem != "" {
			c.fieldErrorf(t, leaf.Path, "%s", problem)
		}
	}
	// Any Valuer may give NULL, but a UUID or a decimal has a type of its own for that.
	column.Null = leaf.Shape.Optional() || leaf.Path.Pointers() != nil ||
		column.Via == ViaValuer && column.Kind != sqlgen.UUID && column.Kind != sqlgen.Decimal
	if problem := column.problem(); problem != "" && !leaf.Shape.Any(func(s *Shape) bool { return s.Kind == Invalid }) {
		c.fieldErrorf(t, leaf.Path, "%s", problem)
	}
	return column
}

func (c *Column) apply(option string) (problem string) {
	name, value, hasValue := strings.Cut(option, "=")
	switch takesValue := name == "type" || name == "default"; {
	case name == "pk" || name == "key" || name == "primarykey":
		return fmt.Sprintf("the primary key is not named in a tag; remove %s, and add key=%s to the table directive", name, c.Path)
	case name == "omitempty":
		return "every row sets every column; remove omitempty, or write auto if the database always fills this one"
	case !slices.Contains(columnOptions, name):
		return fmt.Sprintf("unknown option %q in the db tag; %s", name, suggest(name, columnOptions))
	case takesValue && strings.TrimSpace(value) == "":
		return fmt.Sprintf("the option %s needs a value; write %[1]s= and the SQL", name)
	case !takesValue && hasValue:
		return fmt.Sprintf("the option %s takes no value; remove =%s", name, value)
	case !balanced(value):
		return fmt.Sprintf("a parenthesis or a quote in %s= is not matched; close it", name)
	case name == "date" && c.Kind != sqlgen.Time && c.Kind != sqlgen.Date && c.Via != ViaValuer:
		return "only a time can be stored as a date; remove the option"
	}
	switch name {
	case "auto":
		c.Auto = true
	case "date":
		c.Kind = sqlgen.Date
	case "json":
		c.Via, c.Kind = ViaJSON, sqlgen.JSON
	case "default":
		c.Auto, c.Default = true, value
	case "type":
		if c.Type = value; strings.EqualFold(value, "date") && c.Kind == sqlgen.Time {
			c.Kind = sqlgen.Date
		}
	}
	return ""
}

func (c *Column) problem() string {
	switch {
	case strings.ContainsFunc(c.Name+c.Type+c.Default, func(r rune) bool { return r < ' ' || r == '\uFFFD' || r == '\uFEFF' }):
		return "its db tag holds a control character; remove it"
	case c.Kind == "" && lostInJSON(c.Value(), map[*Shape]bool{}) != "":
		return fmt.Sprintf("%s has no SQL form; give it a type that is a driver.Valuer, or leave it out with `db:\"-\"`", c.Shape)
	case c.Kind == "":
		return fmt.Sprintf("%s has no SQL form; store it as JSON with the tag `db:\",json\"`, or leave it out with `db:\"-\"`", c.Shape)
	case c.Via == ViaJSON:
		return lostInJSON(c.Value(), map[*Shape]bool{})
	}
	return ""
}

// lostInJSON finds a part of s that encoding/json would pass over or refuse.
func lostInJSON(s *Shape, seen map[*Shape]bool) (problem string) {
	if seen[s] || s.Methods&(JSONMarshaler|TextMarshaler) != 0 {
		return ""
	}
	seen[s] = true
	if s.Kind == Complex || s.Kind == Opaque || s.Kind == Time {
		return fmt.Sprintf("JSON cannot hold a %s; give the type MarshalJSON and UnmarshalJSON", s)
	}
	children := s.Children()
	for i, f := range s.Fields {
		if f.Tag.Get("json") == "-" {
			children[i] = nil
		} else if !token.IsExported(f.Name) && !f.Embedded {
			return fmt.Sprintf("JSON would drop the unexported field %s of %s; export it, or tag it `json:\"-\"`", f.Name, s)
		}
	}
	for _, child := range children {
		if child != nil && problem == "" {
			problem = lostInJSON(child, seen)
		}
	}
	return problem
}

// sqlForm returns an empty kind for a type that has no SQL form.
func sqlForm(s *Shape) (Via, sqlgen.Kind) {
	switch {
	case s.Optional():
		return ViaKind, ""
	case s.Methods.Has(Valuer):
		return ViaValuer, valuerKind(s)
	case s.Kind == Time:
		return ViaKind, sqlgen.Time
	case s.Is("encoding/json", "RawMessage"):
		return ViaJSON, sqlgen.JSON
	case s.Methods.Has(TextMarshaler):
		return ViaText, sqlgen.String
	}
	return ViaKind, plainKind(s)
}

// valuerKind guesses the column to create, as only running Value would tell.
// Whatever it then returns is checked against the column, row by row.
func valuerKind(s *Shape) sqlgen.Kind {
	name := s.Type.(*types.Named).Obj().Name()
	spelled := s.Methods.Has(TextMarshaler) || ownMethod(s.Type, "String") != nil
	switch {
	case name == "UUID" && s.Kind == Array && s.Len == 16:
		return sqlgen.UUID
	case name == "Decimal":
		return sqlgen.Decimal
	case s.Kind == Time, s.Kind == Bytes && !spelled, s.Kind <= Float && !spelled:
		return plainKind(s)
	}
	return sqlgen.String
}

func plainKind(s *Shape) sqlgen.Kind {
	switch s.Kind {
	case Int:
		return map[int]sqlgen.Kind{8: sqlgen.Int16, 16: sqlgen.Int16, 32: sqlgen.Int32, 64: sqlgen.Int64, 0: sqlgen.Int64}[s.Bits]
	case Uint:
		return map[int]sqlgen.Kind{8: sqlgen.Int16, 16: sqlgen.Int32, 32: sqlgen.Int64, 64: sqlgen.Uint64, 0: sqlgen.Uint64}[s.Bits]
	case Float:
		return map[int]sqlgen.Kind{32: sqlgen.Float32, 64: sqlgen.Float64}[s.Bits]
	case Array:
		if s.Elem.IsByte() {
			return sqlgen.Bytes
		}
	}
	return map[Kind]sqlgen.Kind{Bool: sqlgen.Bool, String: sqlgen.String, Bytes: sqlgen.Bytes, Time: sqlgen.Time}[s.Kind]
}

// joinOptions mends the options that were cut at a comma of their SQL, as in type=numeric(12,2).
func joinOptions(parts []string) (options []string) {
	for _, part := range parts {
		if last := len(options) - 1; last >= 0 && !balanced(options[last]) {
			options[last] += "," + part
		} else {
			options = append(options, strings.TrimSpace(part))
		}
	}
	return options
}

func balanced(sql string) bool {
	depth, quoted := 0, false
	for _, r := range sql {
		switch {
		case r == '\'':
			quoted = !quoted
		case r == '(' && !quoted:
			depth++
		case r == ')' && !quoted:
			depth--
		}
	}
	return depth == 0 && !quoted
}
