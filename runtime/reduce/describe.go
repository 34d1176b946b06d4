package reduce

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"strings"
	"unicode"
)

const (
	maxShownText = 200
	maxKeptText  = 1_000_000
)

// describe spells a key or a record for a person: at most limit characters, and none that a terminal acts on.
func describe[V any](v *V, limit int) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(v) != nil || text.String() == "{}\n" { // a NaN, or only unexported fields
		text.Reset()
		fmt.Fprintf(&text, "%+v", *v)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf("%.*s", limit, strings.TrimSpace(text.String())))
}

// placeOfKey names a group, as in `By(Click.ByUser): key "alice"`.
func placeOfKey[K any](verb string, key K) string {
	return verb + ": key " + describe(&key, maxShownText)
}

// describeGroup spells the records of a group, one a line, as far as maxKeptText allows.
func describeGroup[T any](records iter.Seq[T]) string {
	var text strings.Builder
	for v := range records {
		if text.WriteString(describe(&v, maxKeptText) + "\n"); text.Len() > maxKeptText {
			break
		}
	}
	return text.String()
}
