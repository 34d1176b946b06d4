package cli_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reduce"
)

func TestSkippingBadRecords(t *testing.T) {
	const good = 100_000 // enough for several workers
	filler := strings.Repeat("east,1\r\n", good/2)
	in := write(t, "in.csv", "shop,cents\r\n\"two\nlines\",lots\r\n"+filler+"west\r\n"+filler+"west,-5\r\n")
	checked := func(sales reduce.Stream[Sale]) reduce.Stream[Sale] {
		return totals(reduce.Map(sales, func(t *reduce.Task[Sale], s Sale) error {
			if s.Cents < 0 {
				return reduce.Bad(errors.New("a refund"))
			}
			t.Emit(s)
			return nil
		}))
	}
	rejects, out := filepath.Join(t.TempDir(), "rejects.jsonl"), filepath.Join(t.TempDir(), "out")

	got := runJob(t, checked, "-in", in, "-out", out, "-skip", "2", "-rejects", rejects)
	assert.Equal(t, 1, got.status)
	assert.Contains(t, got.stderr, "over the limit of 2 skipped records")
	assert.NoDirExists(t, out)

	got = runJob(t, checked, "-in", in, "-skip", "3", "-rejects", rejects, "-workers", "3")
	assert.Equal(t, 0, got.status)
	assert.Equal(t, fmt.Sprintf("east\t%d\n", good), got.stdout)
	assert.Regexp(t, `3  .*skipped.*rejects.jsonl`, got.stderr)

	kept, err := os.ReadFile(rejects)
	require.NoError(t, err)
	assert.ElementsMatch(t, []string{
		`{"place":"in.csv:2","reason":"column \"cents\": \"lots\" is not an integer","text":"\"two\nlines\",lots"}`,
		`{"place":"in.csv:50004","reason":"\"west\" has 1 column where the header has 2","text":"west"}`,
		`{"place":"in.csv:100005","reason":"a refund","text":"{\"Shop\":\"west\",\"Cents\":-5}"}`,
	}, strings.Split(strings.TrimSpace(strings.ReplaceAll(string(kept), in, "in.csv")), "\n"))
}
