package main

import (
	"database/sql"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/reducetest"
)

func TestSummarize(t *testing.T) {
	noon := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	clicks := []Click{{"u1", noon.Add(time.Minute), "/pricing"}, {"u1", noon, "/"}}
	assert.Equal(t, []Visitor{{"u1", "/", 2}}, reducetest.By(t, clicks, ClickByUser, summarize))
}

func TestTheWholeJob(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir+"/logs", os.DirFS("logs")))
	t.Chdir(dir)
	main()

	db, err := sql.Open("sqlite", "app.db")
	require.NoError(t, err)
	defer db.Close()
	var got string
	require.NoError(t, db.QueryRow(`SELECT group_concat(user || ' ' || landing || ' ' || clicks, ', ' ORDER BY user) FROM visitors`).Scan(&got))
	assert.Equal(t, "u1 / 5, u2 /docs 3, u3 /blog 2", got)
}
