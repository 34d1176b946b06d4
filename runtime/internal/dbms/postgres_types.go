package dbms

import (
	"encoding/json"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

// postgresAliases leads from the ways to write a type to its name in the catalog.
var postgresAliases = map[string]string{
	"boolean": "bool", "smallint": "int2", "integer": "int4", "int": "int4", "bigint": "int8",
	"smallserial": "int2", "serial": "int4", "bigserial": "int8",
	"real": "float4", "double precision": "float8", "decimal": "numeric",
	"character varying": "varchar", "character": "char",
	"timestamp without time zone": "timestamp", "timestamp with time zone": "timestamptz",
}

func postgresShape(declared string, _ sqlgen.Kind) Shape {
	d := parseDeclaration(declared)
	base, _, _ := strings.Cut(d.words, " collate ")
	switch alias, ok := postgresAliases[base]; {
	case ok:
		base = alias
	case base == "float" && d.size(0, 53) <= 24:
		base = "float4"
	case base == "float":
		base = "float8"
	}
	s := postgresBaseShape(base, d)
	if s.Class != Other {
		s.Base = base
	}
	s.UTF8, s.NoNUL = true, true
	return s
}

// enumShape takes the labels as a JSON array. One is sent as text is.
func enumShape(labels []byte) Shape {
	s := postgresShape("text", "")
	var all []string
	_ = json.Unmarshal(labels, &all) // the server wrote it, and checks the values too
	for _, label := range all {
		s.Members += member(label)
	}
	return s
}

func postgresBaseShape(base string, d declaration) Shape {
	switch base {
	case "bool":
		return Shape{Class: Bool}
	case "int2", "int4", "int8":
		return signed(8 * int(base[3]-'0'))
	case "float4", "float8":
		return Shape{Class: Float, Single: base == "float4", NaN: true, Infinity: true}
	case "numeric":
		if len(d.sizes) == 0 {
			return Shape{Class: Decimal, Precision: 131072 + 16383, Scale: 16383, NaN: true, Infinity: true}
		}
		return Shape{Class: Decimal, Precision: d.sizes[0], Scale: d.size(1, 0), NaN: true}
	case "text", "varchar":
		return Shape{Class: Text, Chars: d.size(0, 0)}
	case "char":
		return Shape{Class: Text, Chars: d.size(0, 1), Padded: true}
	case "name":
		return Shape{Class: Text, Bytes: 63}
	case `"char"`:
		return Shape{Bytes: 1}
	case "bytea":
		return Shape{Class: Binary}
	case "timestamp", "timestamptz":
		return clock(min(d.size(0, 6), 6))
	case "date":
		return Shape{Class: Date}
	case "json", "jsonb":
		return Shape{Class: JSON}
	case "uuid":
		return Shape{Class: UUID}
	}
	return Shape{}
}
