package starter

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/reducegen/reducegen/internal/schema"
)

func numbered(width int) (columns []*Column) {
	for i := range width {
		name := fmt.Sprint("Column", i+1)
		columns = append(columns, newColumn(name, name, false))
	}
	return columns
}

// named returns a column for each name in header that can be told from the rest.
func named(header []string) (columns []*Column, omitted []int) {
	for len(header) > 0 && strings.TrimSpace(header[len(header)-1]) == "" {
		header = header[:len(header)-1]
	}
	spellings, alike, taken := map[string]int{}, map[string]int{}, map[string]bool{}
	for _, h := range header {
		spellings[h]++
		alike[strings.ToLower(fieldName(h))]++
	}
	for i, h := range header {
		if strings.TrimSpace(h) == "" || spellings[h] > 1 {
			omitted = append(omitted, i+1)
			continue
		}
		name := fieldName(h)
		for n := 2; taken[schema.SnakeCase(name)]; n++ {
			name = fmt.Sprint(fieldName(h), n)
		}
		taken[schema.SnakeCase(name)] = true
		// A header matches a field whatever its case, spaces, hyphens and underscores.
		bare := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(h)
		tagged := strings.ToLower(bare) != strings.ToLower(name) || alike[strings.ToLower(name)] > 1 //nolint:staticcheck // as the runtime folds
		columns = append(columns, newColumn(name, h, tagged))
	}
	return columns, omitted
}

var initialisms = []string{"API", "HTTP", "ID", "IP", "ISBN", "JSON", "SKU", "SQL", "URI", "URL", "UTC", "UUID"}

// fieldName turns "user id" and "USER_ID" into UserID, and "2019" into X2019.
func fieldName(header string) (name string) {
	for _, word := range strings.FieldsFunc(schema.SnakeCase(header), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if upper := strings.ToUpper(word); slices.Contains(initialisms, upper) {
			word = upper
		}
		runes := []rune(word)
		name += string(unicode.ToUpper(runes[0])) + string(runes[1:])
	}
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}
