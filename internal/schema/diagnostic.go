package schema

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A Diagnostic is one mistake: where it is, its cause and its remedy.
type Diagnostic struct {
	Position token.Position
	Message  string
}

// Diagnostics is the error that Load returns for mistakes in the source.
type Diagnostics []Diagnostic

// Error returns a line for each mistake.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = fmt.Sprintf("%s: %s", d.Position, d.Message)
	}
	return strings.Join(lines, "\n")
}

func (ds Diagnostics) sorted() Diagnostics {
	slices.SortFunc(ds, func(a, b Diagnostic) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), p.Line-q.Line, p.Column-q.Column, cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(ds)
}

// suggest returns the remedy for a word that is none of the choices: the one
// that was probably meant, or else all of them.
func suggest(word string, choices []string) string {
	if best, ok := closest(word, choices); ok {
		return fmt.Sprintf("did you mean %s?", best)
	}
	const most = 12
	switch n := len(choices); {
	case n == 0:
		return "remove it"
	case n == 1:
		return "use " + choices[0]
	case n > most:
		return "use one of " + strings.Join(choices[:most], ", ") + ", ..."
	default:
		return "use " + strings.Join(choices[:n-1], ", ") + " or " + choices[n-1]
	}
}

func closest(word string, choices []string) (best string, ok bool) {
	limit := 1 + len(word)/4
	for _, choice := range choices {
		if d := distance([]rune(strings.ToLower(word)), []rune(strings.ToLower(choice))); d <= limit && d < len(word) {
			best, ok, limit = choice, true, d-1
		}
	}
	return best, ok
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b []rune) int {
	var before, last []int
	for i := range len(a) + 1 {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = last[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				row[j] = 1 + min(last[j], row[j-1], before[j-2])
			default:
				row[j] = 1 + min(last[j], row[j-1], last[j-1])
			}
		}
		before, last = last, row
	}
	return last[len(b)]
}
