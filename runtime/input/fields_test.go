package input_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
)

func FuzzFields(f *testing.F) {
	r := rand.New(rand.NewPCG(1, 0))
	for size := range 200 {
		const bytes = "ab \t\n\v\f\r\x00\x08\x0e\x1f!\x85\x89\xa0"
		line := make([]byte, size)
		for i := range line {
			line[i] = bytes[r.IntN(1+size%len(bytes))]
		}
		f.Add(string(line))
	}
	f.Fuzz(func(t *testing.T, line string) {
		want := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n\v\f\r", r) })
		require.Equal(t, want, slices.AppendSeq([]string{}, input.Fields(line)))
	})
}
