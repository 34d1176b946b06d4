package input

import (
	"iter"
	"math/bits"

	"github.com/reducegen/reducegen/runtime/internal/word"
)

// Fields yields the parts of a line between runs of ASCII white space. It is
// several times as fast as [strings.FieldsSeq], which also knows Unicode's spaces.
func Fields(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 0; at <= len(line); at += 64 {
			for spaces := spacesOf(line, at); spaces != 0; spaces &= spaces - 1 {
				end := at + bits.TrailingZeros64(spaces)
				if end < len(line) && whiteSpace>>(line[end]&63)&1 == 0 {
					continue
				}
				if end > start && !yield(line[start:end]) {
					return
				}
				start = end + 1
			}
		}
	}
}

const whiteSpace uint64 = 1<<' ' | 1<<'\t' | 1<<'\n' | 1<<'\v' | 1<<'\f' | 1<<'\r'

// spacesOf has a bit for each of the 64 bytes from at on that is a space or below it, and one for the end of the line.
func spacesOf(line string, at int) (spaces uint64) {
	rest := line[at:]
	n := min(len(rest), 64)
	switch {
	case n >= 8:
		for i := 0; i < n; i += 8 {
			i := min(i, n-8)
			spaces |= spacesIn(word.Load(rest[i:])) << (i & 63)
		}
	case n > 0:
		spaces = spacesIn(word.Short(rest)) & (1<<n - 1)
	}
	return spaces | 1<<n
}

func spacesIn(w uint64) uint64 {
	return word.Gather(^(w&word.Lows + (0x7f-' ')*word.Ones | w) & word.Highs)
}
