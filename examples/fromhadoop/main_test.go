package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/internal/hadoopjvm"
	"github.com/reducegen/reducegen/runtime/reducetest"
)

// Hadoop wrote hits.seq with the class in Visitors.java, and these are the rows that the Java job loads from it.
func TestGivesTheRowsOfTheJavaJob(t *testing.T) {
	assert.Equal(t, []Visitor{{"ana", "/", 3}, {"bo", "/café", 2}, {"cy", "/search?q=😀", 1}},
		reducetest.Collect(t, visitors(readClicks("testdata/hits.seq"))))
}

func TestTheManualQuotesJavaThatCompiles(t *testing.T) {
	source, err := os.ReadFile("Visitors.java")
	require.NoError(t, err)
	page, err := os.ReadFile("../../docs/hadoop.md")
	require.NoError(t, err)
	words := func(text []byte) string { return strings.Join(strings.Fields(string(text)), " ") }
	blocks := regexp.MustCompile("(?s)```java\n(.*?)```").FindAllSubmatch(page, -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.Contains(t, words(source), words(block[1]))
	}
	hadoopjvm.Run(t, "com.sun.tools.javac.Main", "-d", t.TempDir(), "Visitors.java")
}
