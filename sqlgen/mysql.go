package sqlgen

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// MySQL and MariaDB differ in the name of the collation that keeps "a", "A" and "a " apart.
var (
	MySQL   = mysqlDialect("mysql", "utf8mb4_0900_bin")
	MariaDB = mysqlDialect("mariadb", "utf8mb4_nopad_bin")
)

func mysqlDialect(name, collation string) *Dialect {
	return &Dialect{
		name:      name,
		quote:     "`",
		insert:    "INSERT INTO ",
		now:       "CURRENT_TIMESTAMP(6)",
		collation: collation,
		typeOf:    mysqlType,
		identity: func(t Table, c Column) string {
			if len(t.Key) > 0 && t.Key[0] == c.Name {
				return " AUTO_INCREMENT"
			}
			return " AUTO_INCREMENT UNIQUE" // it must lead an index
		},
		key: primaryKey,
		options: func(d *Dialect, _ Table) string {
			return " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=" + d.collation
		},
		onConflict: onDuplicateKey,
		nameFault:  mysqlNameFault,
	}
}

// A FLOAT is read back with six digits, so a float32 takes a DOUBLE.
var mysqlTypes = map[Kind]string{
	Bool: "BOOLEAN", Int16: "SMALLINT", Int32: "INT", Int64: "BIGINT", Uint64: "BIGINT UNSIGNED",
	Float32: "DOUBLE", Float64: "DOUBLE", Decimal: "DECIMAL(65,30)",
	String: "LONGTEXT", Bytes: "LONGBLOB", Time: "DATETIME(6)", Date: "DATE", JSON: "JSON", UUID: "CHAR(36)",
}

func mysqlType(t Table, c Column) string {
	switch {
	case t.InKey(c) && c.Kind == String:
		return fmt.Sprintf("VARCHAR(%d)", keyShare(t)/utf8.UTFMax)
	case t.InKey(c) && c.Kind == Bytes:
		return fmt.Sprintf("VARBINARY(%d)", keyShare(t))
	}
	return mysqlTypes[c.Kind]
}

// keyShare divides the bytes of an InnoDB key among its columns of no fixed width.
func keyShare(t Table) int {
	room, sharers := 3072, 0
	for _, c := range t.Columns {
		switch {
		case !t.InKey(c):
		case c.Kind == String || c.Kind == Bytes:
			sharers++
		case c.Kind == UUID || c.Kind == Decimal:
			room -= 36 * utf8.UTFMax
		default:
			room -= 8
		}
	}
	return room / sharers
}

// onDuplicateKey fires for any unique index, and by its collation. So that it
// cannot overwrite a row that has another key, it sets a key that differs by
// its bytes to NULL, which strict mode refuses.
func onDuplicateKey(d *Dialect, t Table) string {
	var sets []string
	for _, c := range t.Filled() {
		old, fresh := d.Name(t)+"."+d.Quote(c.Name), "VALUES("+d.Quote(c.Name)+")"
		if t.InKey(c) {
			fresh = fmt.Sprintf("IF(CAST(%s AS BINARY) = CAST(%s AS BINARY), %[1]s, NULL)", old, fresh)
		}
		sets = append(sets, old+" = "+fresh)
	}
	return " ON DUPLICATE KEY UPDATE " + strings.Join(sets, ", ")
}

func mysqlNameFault(name string) string {
	switch {
	case utf8.RuneCountInString(name) > 64:
		return "is longer than the 64 characters that MySQL allows"
	case strings.HasSuffix(name, " "), strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF }):
		return "ends in a space or has a character beyond U+FFFF, which MySQL does not allow"
	}
	return ""
}
