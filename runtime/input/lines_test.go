package input_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/reduce"
)

func TestLinesEndInThreeWays(t *testing.T) {
	lineEnd := regexp.MustCompile("\r\n|\r|\n")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"\r", "\n", "\r\n", "a", `"`, "\xff"})).Draw(t, "text"), "")
		want := lineEnd.Split(text, -1)
		if want[len(want)-1] == "" {
			want = want[:len(want)-1]
		}
		stdin := input.Stdin(iotest.HalfReader(strings.NewReader(text)))
		got, err := collect(t.Context(), input.Lines("-", stdin, input.BlockSize(rapid.IntRange(1, 20).Draw(t, "block"))))
		require.NoError(t, err)
		require.True(t, slices.Equal(want, got), "%q", got)
	})
}

func failAt[T comparable](bad T, in reduce.Stream[T]) reduce.Stream[T] {
	return reduce.Map(in, func(_ *reduce.Task[T], v T) error {
		if v == bad {
			return errors.New("no good")
		}
		return nil
	})
}

func TestAMapperFailsWithTheRecordsPlace(t *testing.T) {
	_, err := collect(t.Context(), failAt("c", input.Lines(save(t, "in\x1b.txt", "a\r\n\rb\nc\nd"), input.BlockSize(4))))
	assert.Regexp(t, `in\\x1b.txt":4: .*no good`, err)

	_, err = collect(t.Context(), failAt(true, input.Seq(slices.Values(append(make([]bool, 700), true)))))
	assert.Regexp(t, `input.Seq: value 701: .*no good`, err)
}

func TestASeqThatPanicsFailsTheJob(t *testing.T) {
	_, err := collect(t.Context(), input.Seq(func(func(int) bool) { panic("oops") }))
	assert.ErrorContains(t, err, "input.Seq: panic: oops")
}
