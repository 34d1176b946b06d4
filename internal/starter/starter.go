// Package starter writes a first job for a CSV file. It infers the record by
// running a job that tries each type on every cell, so it knows no syntax of its
// own, and what it infers is what the runtime will read.
package starter

import (
	"bytes"
	_ "embed"
	"fmt"
	"go/format"
	"slices"
	"text/template"
)

// A Job is what has been inferred from a file.
type Job struct {
	Pattern  string
	Encoding string // or "" for UTF-8
	Decimal  string // "Point" or "Comma", if the file's numbers need to be told
	NoHeader bool

	Columns []*Column
	Omitted []int // the numbers of the columns that a field could not name
	rows    int
}

//go:embed main.go.tmpl
var mainText string

// Source returns the job as a Go program.
func (j *Job) Source() ([]byte, error) {
	var src bytes.Buffer
	if err := template.Must(template.New("main.go").Parse(mainText)).Execute(&src, j); err != nil {
		return nil, err
	}
	return format.Source(src.Bytes())
}

// Key returns the column to group by: one with few values, and text if possible.
func (j *Job) Key() *Column {
	rank := func(c *Column) (n int) {
		few := len(c.distinct) < min(manyValues, j.rows)
		for _, good := range []bool{!c.optional(), few && len(c.distinct) > 1, c.kind() == text} {
			if n *= 2; good {
				n++
			}
		}
		return n
	}
	return slices.MaxFunc(j.Columns, func(a, b *Column) int { return rank(a) - rank(b) })
}

// HasTime reports whether the program imports package time.
func (j *Job) HasTime() bool {
	return slices.ContainsFunc(j.Columns, func(c *Column) bool { return c.kind().goType == instant.goType })
}

// Counter names the field of the result that counts rows.
func (j *Job) Counter() string {
	if j.Key().Name == "Rows" {
		return "Count"
	}
	return "Rows"
}

// String says how much was read.
func (j *Job) String() string {
	return fmt.Sprintf("%s of %s", count(j.rows, "row"), count(len(j.Columns), "column"))
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
