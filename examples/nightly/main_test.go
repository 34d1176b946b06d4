package main

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReruns(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	t.Setenv("DATABASE", filepath.Join(dir, "shop.db"))
	db, err := sql.Open("sqlite", os.Getenv("DATABASE"))
	require.NoError(t, err)
	defer db.Close()
	table := func() (rows string) {
		require.NoError(t, db.QueryRow(`SELECT group_concat(concat_ws(' ', day, region, orders, cents), ', ' ORDER BY day, region) FROM takings`).Scan(&rows))
		return rows
	}
	correct := func(orders string) error {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "2026-03-02.csv"), []byte("day,region,cents\n"+orders), 0o600))
		return run(dir, "2026-03-02")
	}

	for _, day := range []string{"2026-03-01", "2026-03-02", "2026-03-01"} {
		require.NoError(t, run(dir, day))
	}
	const first = "2026-03-01 eu 2 1500, 2026-03-01 us 1 500, "
	require.Equal(t, first+"2026-03-02 apac 1 90, 2026-03-02 us 1 700", table())

	require.NoError(t, correct("2026-03-02,us,750\n"))
	require.ErrorContains(t, correct("2026-03-02,us,1\n2026-03-03,us,1\n"), "2026-03-03 is outside the replace")
	require.ErrorContains(t, correct(""), "the result is empty")
	require.ErrorContains(t, correct("2026-03-02,us,lots\n"), `column "cents"`)
	require.Equal(t, first+"2026-03-02 us 1 750", table())
}
