// Package docs_test keeps the manual true to the code.
package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func pages(t *testing.T) map[string]string {
	names, err := filepath.Glob("*.md")
	require.NoError(t, err)
	pages := map[string]string{}
	for _, name := range append(names, "../README.md") {
		pages[name] = read(t, name)
	}
	return pages
}

func read(t *testing.T, name string) string {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}

var (
	goBlock = regexp.MustCompile("(?s)(?:<!-- from (\\S+) -->\\s*)?```go\n(.*?)```")
	spaces  = regexp.MustCompile(`\s+`)
	link    = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

// Each block of Go is an excerpt of a file that other tests compile and run.
func TestGoBlocksAreExcerpts(t *testing.T) {
	for name, page := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(page, -1) {
			if !assert.NotEmpty(t, block[1], "%s: a block does not say where it is from:\n%s", name, block[2]) {
				continue
			}
			source := spaces.ReplaceAllString(read(t, filepath.Join("..", block[1])), " ")
			for excerpt := range strings.SplitSeq(block[2], "// ...\n") {
				var found bool
				_, source, found = strings.Cut(source, strings.TrimSpace(spaces.ReplaceAllString(excerpt, " ")))
				if !assert.True(t, found, "%s: not in %s:\n%s", name, block[1], excerpt) {
					break
				}
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for name, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(page, ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(name), match[1]))
			assert.NoError(t, err, name)
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	all := pages(t)
	for name := range all {
		if name != "../README.md" {
			assert.Contains(t, all["../README.md"], "(docs/"+name+")")
		}
	}
}
