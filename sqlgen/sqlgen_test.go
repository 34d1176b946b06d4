package sqlgen_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/sqlgen"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var (
	visitors = sqlgen.Table{
		Schema: "web", Name: "visitors", Key: []string{"user"},
		Columns: []sqlgen.Column{{Name: "user", Kind: sqlgen.String}, {Name: "clicks", Kind: sqlgen.Int64}},
	}
	tickets = sqlgen.Table{
		Name: "tickets", Key: []string{"title"},
		Columns: []sqlgen.Column{
			{Name: "id", Kind: sqlgen.Uint64, Auto: true},
			{Name: "created", Kind: sqlgen.Time, Auto: true},
			{Name: "state", Kind: sqlgen.String, Auto: true, Default: "'new'"},
			{Name: "owner", Kind: sqlgen.String, Auto: true},
			{Name: "title", Kind: sqlgen.String},
			{Name: "price", Kind: sqlgen.Decimal, Type: "decimal(12,2)", Null: true},
		},
	}
	events = sqlgen.Table{
		Name: "events", Key: []string{"id"},
		Columns: []sqlgen.Column{{Name: "id", Kind: sqlgen.Int64, Auto: true}, {Name: "what", Kind: sqlgen.String}},
	}
	allKey = sqlgen.Table{
		Name: "all_key", Key: []string{"a", "b", "c", "d"},
		Columns: []sqlgen.Column{
			{Name: "a", Kind: sqlgen.String}, {Name: "b", Kind: sqlgen.Bytes}, {Name: "c", Kind: sqlgen.UUID}, {Name: "d", Kind: sqlgen.Date},
		},
	}
	hostile = sqlgen.Table{
		Schema: "a.b", Name: "x\"; DROP TABLE `y`; --", Key: []string{"?$1"},
		Columns: []sqlgen.Column{{Name: "?$1", Kind: sqlgen.Int32}, {Name: `it's\`, Kind: sqlgen.Bool}},
	}
)

func everyKind() sqlgen.Table {
	t := sqlgen.Table{Name: "every_kind"}
	for _, kind := range []sqlgen.Kind{
		sqlgen.Bool, sqlgen.Int16, sqlgen.Int32, sqlgen.Int64, sqlgen.Uint64, sqlgen.Float32, sqlgen.Float64, sqlgen.Decimal,
		sqlgen.String, sqlgen.Bytes, sqlgen.Time, sqlgen.Date, sqlgen.JSON, sqlgen.UUID,
	} {
		t.Columns = append(t.Columns, sqlgen.Column{Name: string(kind), Kind: kind})
	}
	return t
}

func script(d *sqlgen.Dialect) string {
	staged := sqlgen.Table{Name: "staged"}
	create, addKey := d.CreateKeyLast(visitors)
	var b strings.Builder
	for _, statement := range [][2]string{
		{"Create", d.Create(visitors)},
		{"Create, with every kind and no key", d.Create(everyKind())},
		{"Create, with columns that the database fills", d.Create(tickets)},
		{"Create, with an identity as the key", d.Create(events)},
		{"Create, with a key of four columns", d.Create(allKey)},
		{"Create, with hostile names", d.Create(hostile)},
		{"CreateKeyLast", strings.TrimSuffix(create+";\n"+addKey, ";\n")},
		{"Drop", d.Drop(visitors)},
		{"Insert", d.Insert(visitors, 1)},
		{"Insert, three rows less the columns that the database fills", d.Insert(tickets, 3)},
		{"InsertByPosition", d.InsertByPosition(visitors, 2)},
		{"InsertFrom", d.InsertFrom(visitors, staged)},
		{"Upsert", d.Upsert(visitors, 2)},
		{"Upsert, all key", d.Upsert(allKey, 1)},
		{"Upsert, with hostile names", d.Upsert(hostile, 1)},
		{"UpsertFrom", d.UpsertFrom(visitors, staged)},
		{"Select", d.Select(visitors)},
		{"Select, by two columns", d.Select(visitors, "user", "clicks")},
		{"Exists", d.Exists(visitors, "clicks")},
		{"Delete", d.Delete(visitors)},
		{"Delete, by a column", d.Delete(visitors, "user")},
	} {
		fmt.Fprintf(&b, "-- %s\n%s;\n\n", statement[0], statement[1])
	}
	return b.String()
}

func TestGolden(t *testing.T) {
	for _, d := range sqlgen.Dialects() {
		file := "testdata/" + d.String() + ".sql"
		if *update {
			require.NoError(t, os.WriteFile(file, []byte(script(d)), 0o644))
		}
		want, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, string(want), script(d), "%s: if the change is meant, run go test -update", file)
	}
}

func TestNoNameEscapesItsQuotes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rapid.SampledFrom(sqlgen.Dialects()).Draw(t, "dialect")
		name := rapid.StringOf(rapid.RuneFrom([]rune("a\"`'\\;. é"))).Draw(t, "name")
		quoted := d.Quote(name)
		mark, inner := quoted[:1], quoted[1:len(quoted)-1]
		require.True(t, strings.HasSuffix(quoted, mark))
		require.NotContains(t, strings.ReplaceAll(inner, mark+mark, ""), mark)
		require.Equal(t, name, strings.ReplaceAll(inner, mark+mark, mark))
	})
}

func TestValidate(t *testing.T) {
	for name, refusers := range map[string]string{
		"select":                "",
		strings.Repeat("n", 63): "",
		strings.Repeat("n", 64): "postgres",
		strings.Repeat("é", 64): "postgres",
		strings.Repeat("n", 65): "postgres mysql mariadb",
		strings.Repeat("a ", 2): "mysql mariadb",
		"\U0001F600":            "mysql mariadb",
		"a\x00":                 "postgres mysql mariadb sqlite",
		"caf\xe9":               "postgres mysql mariadb sqlite",
	} {
		for _, table := range []sqlgen.Table{{Name: name}, {Schema: name, Name: "t"}, {Name: "t", Columns: []sqlgen.Column{{Name: name}}}} {
			var got []string
			for _, d := range sqlgen.Dialects() {
				if d.Validate(table) != nil {
					got = append(got, d.String())
				}
			}
			assert.Equal(t, refusers, strings.Join(got, " "), "%q", name)
		}
	}
	assert.ErrorContains(t, sqlgen.SQLite.Validate(sqlgen.Table{}), "not empty")
}
