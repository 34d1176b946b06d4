package spark

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/internal/plan"
)

func TestLargeInputsAreSharedWithoutCuttingTheirFiles(t *testing.T) {
	const mib = 1 << 20
	for name, c := range map[string]struct {
		files, orders int
		each          int64
		cut           bool
	}{
		"one file":        {files: 1, each: 1000 * mib, cut: true},
		"a few files":     {files: 8, each: 128 * mib, cut: true},
		"huge files":      {files: 1000, each: 10_000 * mib, cut: true},
		"plenty of files": {files: 400, each: 128 * mib, orders: 400},
		"ten terabytes":   {files: 80_000, each: 125e6, orders: 10_000},
	} {
		input := &plan.Input{}
		s := &schedule{splits: map[*plan.Input][]plan.Split{input: slices.Repeat([]plan.Split{{Length: c.each}}, c.files)}}
		assert.Equal(t, c.cut, c.each > s.splitSize(input), name)
		if !c.cut {
			assert.Len(t, s.packSplits(0, input), c.orders, name)
		}
	}
}
