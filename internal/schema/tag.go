package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

var (
	tagKeys = []string{"csv", "db", "layout", "reducegen", "writable"}
	tagKey  = regexp.MustCompile(`(?:^|[\s,;])(\w+)\s*[:=]`)
	quoted  = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// checkTag finds the tags that would be ignored in silence, or would do what nobody meant.
func (c *checker) checkTag(t *Type, path Path) {
	f := path.Field()
	if c.posOf(t, path) != f.Pos {
		return // another package's tags are not the user's to mend
	}
	if value, ok := f.Tag.Lookup("reducegen"); ok {
		c.fieldErrorf(t, path, `unknown tag reducegen:%q; the only one is "-", and names go in csv and db tags`, value)
	}
	for _, m := range tagKey.FindAllStringSubmatch(quoted.ReplaceAllString(string(f.Tag), `""`), -1) {
		_, wellFormed := f.Tag.Lookup(m[1])
		switch i := slices.IndexFunc(tagKeys, func(key string) bool { return slipOf(m[1], key) }); {
		case i < 0:
		case m[1] != tagKeys[i]:
			c.fieldErrorf(t, path, "unknown tag %s; did you mean %s?", m[1], tagKeys[i])
		case !wellFormed:
			c.fieldErrorf(t, path, `the %s tag is malformed; write %[1]s:"value", with only spaces between tags`, m[1])
		}
	}
	if layout, ok := f.Tag.Lookup("layout"); ok {
		if problem := layoutProblem(layout, f.Shape); problem != "" {
			c.fieldErrorf(t, path, "%s", problem)
		}
	}
}

// slipOf reports whether word is key but for case, or the order or doubling of
// letters. Any other difference may make it another library's key, as tsv is.
func slipOf(word, key string) bool {
	letters := func(s string) []rune { return slices.Compact(slices.Sorted(slices.Values([]rune(strings.ToLower(s))))) }
	_, near := closest(word, []string{key})
	return near && slices.Equal(letters(word), letters(key))
}

// otherNotation matches the layouts of strftime and Java, and a sample date that is not Go's.
var otherNotation = regexp.MustCompile(`%[a-zA-Z]|(?i:yy|dd|hh|mm)|\b(19\d\d|200[^6]|20[1-9]\d)\b`)

func layoutProblem(layout string, s *Shape) string {
	for seen := map[*Shape]bool{}; s.Elem != nil && !seen[s]; s = s.Elem {
		seen[s] = true
	}
	if s.Kind != Time && s.Kind != Invalid {
		return fmt.Sprintf("only a time.Time takes a layout, and this is %s; remove the tag", s)
	}
	// Each number in this time is made of 0 and 1, so any other digit in its text is no part of a layout.
	text := time.Date(1111, 1, 11, 11, 11, 11, 0, time.UTC).Format(layout)
	_, err := time.Parse(layout, text)
	valid := err == nil && text != layout && !strings.ContainsAny(text, "23456789") && !otherNotation.MatchString(layout)
	if valid || layout == "unix" || layout == "unixmilli" {
		return ""
	}
	return fmt.Sprintf("%q is not a layout; show how the time 2006-01-02 15:04:05 is written, as in \"02/01/2006 15:04\", or write unix or unixmilli", layout)
}
