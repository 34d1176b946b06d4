package starter

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func infer(t *testing.T, text, encoding string) (*Job, error) {
	path := filepath.Join(t.TempDir(), "data.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
	return Infer(t.Context(), path, encoding)
}

// fields returns the record's fields as they are declared, between semicolons.
func fields(t *testing.T, text string) (*Job, string) {
	job, err := infer(t, text, "")
	require.NoError(t, err, "%q", text)
	_, err = job.Source()
	require.NoError(t, err, "%q", text)
	var lines []string
	for _, c := range job.Columns {
		lines = append(lines, strings.TrimSpace(c.Name+" "+c.Type()+" "+c.Tag()))
	}
	return job, strings.Join(lines, "; ")
}

func TestTypes(t *testing.T) {
	for cells, want := range map[string]string{
		"0|-7|1200":                          "int64",
		"1||NA":                              "*int64",
		"1|2.5":                              "float64",
		"1.00|2.00":                          "float64",
		"0.5|1e-3":                           "float64",
		"1,5|1.234,5":                        "float64",
		"1,234|2.5":                          "float64",
		"80331|01067":                        "string",
		"+4915112345678":                     "string",
		"12345678901234567890123|1":          "string",
		"10.0.0.1|10.0.0.2":                  "string",
		"Yes|no":                             "bool",
		"NO|NO":                              "string",
		"|":                                  "string",
		"x||NA":                              "string",
		"2026-01-02|2026-01-03T10:00:00Z":    "time.Time",
		"13/01/2026|01/02/2026":              "time.Time `layout:\"2/1/2006\"`",
		"1/13/2026 9:05 PM|":                 "*time.Time `layout:\"1/2/2006 3:04 PM\"`",
		"01/02/2026|03/04/2026":              "string",
		strings.Repeat("1|2|", 99_999) + "x": "string",
	} {
		_, got := fields(t, "a\tb\n"+strings.ReplaceAll(cells, "|", "\tx\n")+"\tx\n")
		assert.Equal(t, "A "+want+"; B string", got, "%.40s", cells)
	}
}

func TestNames(t *testing.T) {
	for header, want := range map[string]string{
		"user id,ENTRY_URL,firstName": "UserID string; EntryURL string; FirstName string",
		"2019,年齢,Größe":               "X2019 string `csv:\"2019\"`; X年齢 string `csv:\"年齢\"`; Größe string",
		"name,Name,type":              "Name string `csv:\"name\"`; Name2 string `csv:\"Name\"`; Type string",
		"\"a, b\",-,a`c":              "AB string `csv:\"a, b\"`; X string `csv:\"-,\"`; AC string \"csv:\\\"a`c\\\"\"",
		",a,b":                        "A string; B string",
		"twin,a,twin":                 "A string",
	} {
		_, got := fields(t, header+"\nx,y,z\n")
		assert.Equal(t, want, got)
	}
}

// A version is no sign that the job's reader will take 1.200 for a fraction.
func TestTextSaysNothingOfTheDecimalMark(t *testing.T) {
	job, got := fields(t, "version;amount\n1.5;1.200\nbeta;3.400\n")
	assert.Equal(t, "Version string; Amount int64", got)
	assert.Empty(t, job.Decimal)
}

func TestNoHeader(t *testing.T) {
	job, got := fields(t, "2026-01-02,ann,5\n2026-01-03,ann,6\n2026-01-04,bob,7\n")
	assert.Equal(t, "Column1 time.Time; Column2 string; Column3 int64", got)
	assert.Equal(t, "3 rows of 3 columns", job.String())
	assert.Equal(t, "Column2", job.Key().Name)
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "is empty",
		"city\nM\xfcnchen\n":             "-encoding windows-1252",
		"PK\x03\x04\x00\x00":             "not UTF-8 text",
		`{"a":1,"b":2}`:                  "input.JSONLines",
		"a,a\n1,2\n":                     "name of its own",
		strings.Repeat("a,", 1000) + "a": "at most 1000",
	} {
		_, err := infer(t, text, "")
		assert.ErrorContains(t, err, want, "%.40q", text)
	}
	job, err := infer(t, "city\nM\xfcnchen\n", "windows-1252")
	require.NoError(t, err)
	src, err := job.Source()
	require.NoError(t, err)
	assert.Contains(t, string(src), `input.Encoding("windows-1252")`)
}
