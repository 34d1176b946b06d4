package dbms

import (
	"regexp"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

var (
	mysqlIntBits = map[string]int{"tinyint": 8, "bool": 8, "boolean": 8, "smallint": 16, "mediumint": 24, "int": 32, "integer": 32, "bigint": 64}
	// mysqlRoom is by the prefix of TEXT or BLOB. A LONG one holds more than a packet does.
	mysqlRoom = map[string]int{"tiny": 1<<8 - 1, "": 1<<16 - 1, "medium": 1<<24 - 1}
)

var enumPattern = regexp.MustCompile(`(?is)^(enum|set)\s*\(\s*('.*')`)

func mysqlShape(declared string, _ sqlgen.Kind) Shape {
	if enum := enumPattern.FindStringSubmatch(declared); enum != nil {
		// The server would match a label whatever its case, or by its number.
		members := "," + strings.ReplaceAll(enum[2], "', '", "','") + ","
		return Shape{Class: Text, UTF8: true, Members: members, Several: strings.EqualFold(enum[1], "set")}
	}
	d := parseDeclaration(declared)
	base, attributes, _ := strings.Cut(d.words, " ")
	if bits, ok := mysqlIntBits[base]; ok {
		if strings.Contains(attributes, "unsigned") {
			return unsigned(bits)
		}
		return signed(bits)
	}
	switch base {
	case "year":
		return Shape{Class: Int, Min: 1901, Max: 2155}
	case "bit":
		return unsigned(min(d.size(0, 1), 63))
	case "float", "double", "real":
		return Shape{Class: Float, Single: base == "float", Fixed: len(d.sizes) == 2, Precision: d.size(0, 0), Scale: d.size(1, 0)}
	case "decimal", "numeric":
		return Shape{Class: Decimal, Precision: d.size(0, 10), Scale: d.size(1, 0)}
	case "char", "varchar":
		return Shape{Class: Text, UTF8: true, Chars: d.size(0, 1), Padded: base == "char"}
	case "tinytext", "text", "mediumtext", "longtext", "json": // MariaDB's JSON is a LONGTEXT
		return Shape{Class: Text, UTF8: true, Bytes: mysqlRoom[strings.TrimSuffix(base, "text")]}
	case "binary", "varbinary":
		return Shape{Class: Binary, Bytes: d.size(0, 1), Padded: base == "binary"}
	case "tinyblob", "blob", "mediumblob", "longblob":
		return Shape{Class: Binary, Bytes: mysqlRoom[strings.TrimSuffix(base, "blob")]}
	case "datetime", "timestamp":
		return clock(min(d.size(0, 0), 6))
	case "date":
		return Shape{Class: Date}
	}
	return Shape{UTF8: true}
}
