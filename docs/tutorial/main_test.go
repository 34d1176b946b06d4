package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reducetest"
)

func TestProfile(t *testing.T) {
	day := func(d int) time.Time { return time.Date(2026, 3, d, 0, 0, 0, 0, time.UTC) }
	orders := []Order{{"c1", day(9), "mug", 5}, {"c1", day(2), "tray", 7}}
	assert.Equal(t, []Profile{{"c1", "tray", 12, 7}}, reducetest.By(t, orders, OrderByCustomer, profile))
}

// Each command that the page shows with its output prints that output.
func TestThePageShowsWhatHappens(t *testing.T) {
	page, err := os.ReadFile("../tutorial.md")
	require.NoError(t, err)
	orders, err := os.ReadFile("orders.csv")
	require.NoError(t, err)
	require.Contains(t, string(page), string(orders))
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("orders.csv", orders, 0o600))
	require.NoError(t, os.WriteFile("typo.csv", []byte(strings.Replace(string(orders), "1490", "14.90", 1)), 0o600))

	calls := regexp.MustCompile("(?m)^\\$ go run \\. (-.*)\n((?:[^$`\n].*\n)*)").FindAllStringSubmatch(string(page), -1)
	require.Len(t, calls, 5)
	for _, call := range calls {
		var printed strings.Builder
		command().Run(t.Context(), strings.Fields(call[1]), &printed, &printed)
		assert.Equal(t, call[2], strings.ReplaceAll(printed.String(), "tutorial.test:", "shop:"), call[1])
	}
}
