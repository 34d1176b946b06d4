package input_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/input"
)

func TestHeaderWithoutFields(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,2\n":                          "a/b",
		"a,b":                                 "a/b",
		"word\nto\nbe, or not\n":              "word",
		"\ufeffa;b\r\n1,5;2,5\r\n3,5;4,5\r\n": "a/b",
		"sep=;\na,x;b\n1,5;2\n":               "a,x/b",
		"a\tb\nx,y,z\t1\n":                    "a/b",
		"a|b|\n1|2\n3|4\n":                    "a/b/",
		"a,b\n1,2,\n3,4,\n":                   "a/b",
		"a, b\n1, 2\n":                        "a/b",
		"\"a \"\"x\"\"\",\"b\nc\"\n1,2\n":     "a \"x\"/b\nc",
		",a,b\n0,1,2\n1,3,4\n":                "/a/b",
		"Sales, by day\n\na;b;c\n1;2;3\n":     "a/b/c",
		"Report\na,b\n1,2\n":                  "a/b",
		"Report,,,,Page 1\nFrom,May,,,\n,,,,\na,b,c,d,e\n1,2,3,4,5\n1,2,3,4,5\n": "a/b/c/d/e",
	} {
		names, err := input.Header(t.Context(), "-", input.Stdin(strings.NewReader(text)))
		require.NoError(t, err, "%q", text)
		assert.Equal(t, want, strings.Join(names, "/"), "%q", text)
	}
	_, err := input.Header(t.Context(), "-", input.Stdin(strings.NewReader("\n \n")))
	require.ErrorContains(t, err, "standard input is empty")
}
