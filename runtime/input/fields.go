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
				if end > start && !yield(line[start:end]) {
					return
				}
				start = end + 1
			}
		}
	}
}

// spacesOf has a bit for each of the 64 bytes from at on that is white space, and one for the end of the line.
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
		spaces = spacesIn(word.Short(rest))
	}
	return spaces | 1<<n
}

func spacesIn(w uint64) uint64 {
	low := w & word.Lows
	control := (low + (0x80-'\t')*word.Ones) &^ (low + (0x7f-'\r')*word.Ones) // from tab to carriage return
	return word.Gather(control&^w&word.Highs | word.Equal(w, ' '*word.Ones))
}
