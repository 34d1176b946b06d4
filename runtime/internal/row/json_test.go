package row_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

func TestJSONStringsAgreeWithEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		ours, err := format(row.JSON, s, (*row.Writer).String)
		require.NoError(t, err)
		var object map[string]string
		require.NoError(t, json.Unmarshal([]byte(ours), &object))
		require.Equal(t, s, object["x"])

		theirs, err := json.Marshal(object)
		require.NoError(t, err)
		agreeOnJSON(t, ours, string(theirs))
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"x":"a","y":[1,{"z":null}]}`, ` { "x" : "\ud83d\ude00\/" , "y" : -1.5e+3 } `)
	f.Add(`{"\u0078":"\n"}`, `{}`)
	f.Add(`000`, `[1]`)
	f.Add(`{"y":1}`, `{"y":1}}`)
	f.Add(`{"y":1,"x":"a"}`, `{"y":1,"x":"a`)
	f.Fuzz(func(t *testing.T, first, second string) { agreeOnJSON(t, first, second) })
}

// agreeOnJSON reads lines with one reader, which remembers the keys of each for the next.
func agreeOnJSON(t require.TestingT, lines ...string) {
	r := row.NewReader(oneField, row.Dialect{JSON: true})
	for _, line := range lines {
		if strings.ContainsAny(line, "\r\n") {
			continue
		}
		scanErr := r.Scan(line)
		got, parseErr := "", scanErr
		if scanErr == nil {
			got = r.String(0)
			parseErr = r.Finish()
		}

		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			if message := err.Error(); strings.Contains(message, "unexpected end") || strings.Contains(message, "after top-level") {
				require.Error(t, scanErr, line)
			}
			continue
		}
		want, isString := object["x"].(string)
		replaced := strings.ContainsRune(want, utf8.RuneError) // where this reader refuses
		if isString && !replaced && strings.Count(line, `x"`)+strings.Count(line, `78"`) == 1 && len(line) < 400 {
			require.NoError(t, scanErr, line)
			require.NoError(t, parseErr, line)
			require.Equal(t, want, got)
		}
	}
}
