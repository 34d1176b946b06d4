package csv

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// texts draws rows that are mostly regular, some with cells longer than an index's window.
func texts(t *rapid.T) string {
	cells := []string{"", "a", "bc", `"d"`, `""`, `"e,f"`, "\"g\nh\r\n\"", `"i""j"`, `""""`, " k", "\t", strings.Repeat("l", 55), strings.Repeat("m", 700), `"` + strings.Repeat(`n,""`, 600) + `"`}
	if rapid.Bool().Draw(t, "irregular") {
		cells = append(cells, `5"`, `"o"p`, `"`, `"q" `, ` "r,s"`, "t,u")
	}
	if rapid.Bool().Draw(t, "unquoted") {
		cells = []string{"", "a", "bc", strings.Repeat("l", 55), strings.Repeat("m", 700), `"d"`}
	}
	var text strings.Builder
	for range rapid.IntRange(0, 60).Draw(t, "rows") {
		text.WriteString(strings.Join(rapid.SliceOfN(rapid.SampledFrom(cells), 3, 3).Draw(t, "cells"), ","))
		text.WriteString(rapid.SampledFrom([]string{"\n", "\n", "\r\n", "\r", "\n\n"}).Draw(t, "end"))
	}
	return text.String()[:max(0, text.Len()-rapid.IntRange(0, 3).Draw(t, "lost"))]
}

func TestScannerAndCutAgreeWithSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, syntax := texts(t), Syntax{',', rapid.IntRange(0, 9).Draw(t, "padded") == 9}
		checkScanner(t, text, syntax)
		for range 20 {
			checkCut(t, text[:rapid.IntRange(0, len(text)).Draw(t, "end")], syntax)
		}
	})
}

func TestEveryPlaceInAWindow(t *testing.T) {
	for _, rest := range []string{"\r\n" + `"a""b",",",c` + "\n", "\n" + `a"b,"c"d,e` + "\nf,g,h\r", "\n\"a\",b,\"c\"", ""} {
		for _, last := range []string{"z", `"z"`} {
			for n := range 2 * (window + chunk) {
				if near := n % window; near < 2*chunk || near > window-chunk {
					checkScanner(t, strings.Repeat("x", n)+",y,"+last+rest, Syntax{Separator: ','})
				}
			}
		}
	}
}

func FuzzScanner(f *testing.F) {
	f.Add("a,\"b\n\"\"c\",d\r\n5\", \"e\"f,\r", false, uint16(0))
	f.Fuzz(func(t *testing.T, text string, padded bool, indent uint16) {
		checkScanner(t, strings.Repeat("x", int(indent)%(2*window))+text, Syntax{',', padded})
		for end := range min(len(text), 200) {
			checkCut(t, text[:end+1], Syntax{',', padded})
		}
	})
}

func checkScanner(t require.TestingT, text string, syntax Syntax) {
	for _, columns := range [][]int{{2, 0, 1}, {0}} {
		l := Layout{Syntax: syntax, Columns: columns, Width: 3}
		s, cells := NewScanner(text, &l), make([]string, len(columns))
		for rest := text; rest != ""; {
			want := syntax.split(rest, nil)
			require.True(t, s.More())
			err := s.Scan(cells)
			require.Equal(t, len(text)-len(rest), s.Start)
			require.Equal(t, want.err == nil && want.width == 3 && !l.blank(want.text), err == nil, "%q: %v", want.text, err)
			for i := 0; err == nil && i < len(columns); i++ {
				require.Equal(t, want.cells[columns[i]], cells[i])
				if inner, quoted := strings.CutPrefix(cells[i], `"`); quoted {
					require.True(t, s.Quoted && (s.Escaped || strings.Count(inner, `"`) == 1), want.text)
				}
			}
			rest = rest[want.size:]
		}
		require.False(t, s.More())
	}
}

func checkCut(t require.TestingT, text string, syntax Syntax) {
	text = strings.TrimSuffix(text, "\r")
	want := 0
	for want < len(text) {
		r := syntax.split(text[want:], nil)
		if r.size == len(r.text) { // it has no line end
			break
		}
		want += r.size
	}
	require.Equal(t, want, syntax.Cut(text), "%q", text)
}
