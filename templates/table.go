package templates

import (
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/reducegen/reducegen/internal/schema"
	"github.com/reducegen/reducegen/sqlgen"
)

// table writes TTable, and the functions that bind and scan a row.
func (f *file) table(t *schema.Type) {
	if t.Table == nil {
		return
	}
	bind, scan := f.name("bind", t.Name), f.name("scan", t.Name)
	var entries, columns, key []jen.Code
	for _, c := range t.Table.Columns {
		columns = append(columns, columnLiteral(c))
	}
	for _, name := range t.Table.Key {
		key = append(key, jen.Lit(name))
	}
	if t.Table.Schema != "" {
		entries = append(entries, entry("Schema", jen.Lit(t.Table.Schema)))
	}
	entries = append(entries, entry("Name", jen.Lit(t.Table.Name)), entry("Columns", jen.Index().Add(codec("Column"), literal(columns...))))
	if key != nil {
		entries = append(entries, entry("Key", jen.Index().String().Values(key...)))
	}
	entries = append(entries, entry("Bind", jen.Id(bind)), entry("Scan", jen.Id(scan)))
	f.declare(tableDoc(t), jen.Var().Id(t.Name+"Table").Op("=").Op("&").Add(codec("Table")).Types(f.typ(t.GoType)).Add(literal(entries...)))
	f.rowFunction(t, bind, (*body).bindColumn)
	f.rowFunction(t, scan, (*body).scanColumn)
}

func tableDoc(t *schema.Type) string {
	table := t.Table.SQL()
	doc := "// " + t.Name + "Table stores " + t.Name + " records. In PostgreSQL, for one:\n//\n"
	for line := range strings.Lines(sqlgen.Postgres.Create(table) + ";\n" + sqlgen.Postgres.Insert(table, 1) + ";") {
		doc += "//\t" + line
	}
	return doc
}

func columnLiteral(c schema.Column) jen.Code {
	var entries []jen.Code
	text := func(name, value string) {
		if value != "" {
			entries = append(entries, entry(name, jen.Lit(value)))
		}
	}
	flag := func(name string, set bool) {
		if set {
			entries = append(entries, entry(name, jen.True()))
		}
	}
	text("Name", c.Name)
	text("Field", c.Path.String())
	text("Kind", string(c.Kind))
	flag("Null", c.Null)
	flag("Valuer", c.Via == schema.ViaValuer)
	text("Type", c.Type)
	flag("Auto", c.Auto)
	text("Default", c.Default)
	return jen.Values(entries...)
}

func (f *file) rowFunction(t *schema.Type, name string, column func(b *body, cell place, c schema.Column)) {
	b := f.newBody(t.Name)
	for i, c := range t.Table.Columns {
		column(b, variable("row").index(strconv.Itoa(i)), c)
	}
	b.function(name, jen.Params(jen.Id("row").Index().Add(codec("Cell")), f.recordParam(t)))
}

func (b *body) bindColumn(cell place, c schema.Column) {
	if c.Auto {
		return
	}
	x := record.at(c.Path)
	var present *jen.Statement
	if c.Path.Pointers() != nil {
		present = jen.Add(reachable(c.Path))
	}
	if c.Shape.Optional() {
		if present == nil {
			present = x.present(c.Shape)
		} else {
			present.Op("&&").Add(x.present(c.Shape))
		}
		x = x.elem(c.Shape)
	}
	set := func() { b.add(bindValue(cell, x, c)) }
	if present == nil {
		set()
		return
	}
	b.add(jen.If(present), b.block(set), jen.Else().Block(code("%s.SetNull()", cell)))
}

func bindValue(cell, x place, c schema.Column) jen.Code {
	set := func(method string, value jen.Code) jen.Code { return cell.dot(method).value().Call(value) }
	switch c.Via {
	case schema.ViaValuer:
		return set("SetValuer", x.address())
	case schema.ViaText:
		return set("SetMarshaled", x.address())
	case schema.ViaJSON:
		return set("SetJSON", x.address())
	}
	if s := c.Value(); s.Kind != schema.Array {
		return set("Set"+cellForms[s.Kind].name, as(cellForms[s.Kind].goType, x, s))
	}
	return set("SetBytes", x.index(":").value())
}

// cellForms holds how the methods of codec.Cell name each kind, and the type they take.
var cellForms = map[schema.Kind]struct{ name, goType string }{
	schema.Bool: {"Bool", "bool"}, schema.Int: {"Int", "int64"}, schema.Uint: {"Uint", "uint64"}, schema.Float: {"Float", "float64"},
	schema.String: {"Text", "string"}, schema.Bytes: {"Bytes", "[]byte"}, schema.Time: {"Time", "time.Time"},
}

func (b *body) scanColumn(cell place, c schema.Column) {
	x := record.at(c.Path)
	if !c.Shape.Optional() && c.Path.Pointers() == nil {
		b.add(b.scanValue(cell, x, c))
		return
	}
	b.when(code("!%s.IsNull()", cell), func() {
		for _, pointer := range c.Path.Pointers() {
			b.when(code("%s == nil", record.at(pointer)), func() { b.allocate(record.at(pointer), pointer.Field().Shape) })
		}
		switch c.Shape.Kind {
		case schema.Pointer:
			b.allocate(x, c.Shape)
			x = x.elem(c.Shape)
		case schema.Null:
			b.add(code("%s = true", x.dot("Valid")))
			x = x.elem(c.Shape)
		}
		b.add(b.scanValue(cell, x, c))
	})
}

func (b *body) scanValue(cell, x place, c schema.Column) jen.Code {
	into := func(method string, target jen.Code) jen.Code { return cell.dot(method).value().Call(target) }
	s := c.Value()
	switch form := cellForms[s.Kind]; {
	case c.Via == schema.ViaJSON:
		return into("UnmarshalJSONTo", x.address())
	case c.Via == schema.ViaText:
		return into("UnmarshalTo", x.address())
	case s.Methods.Has(schema.Scanner):
		return into("ScanTo", x.address())
	case c.Via == schema.ViaValuer:
		return code("%s =", cell.dot("Err")).Add(codec("ErrNoScanner"))
	case s.Kind == schema.Array:
		return into("CopyTo", x.index(":").value())
	case s.Kind == schema.Int, s.Kind == schema.Uint, s.Kind == schema.Float:
		return code("%s =", x).Add(codec("Cell" + form.name)).Types(b.typ(s.Type)).Call(cell.address())
	default:
		return code("%s =", x).Add(b.convert(s, form.goType, code("%s.As%s()", cell, form.name)))
	}
}
