package starter

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

const maxColumns = 1000

// Infer reads all the files that pattern names, and returns a job that reads them too.
func Infer(ctx context.Context, pattern, encoding string) (*Job, error) {
	j := Job{Pattern: pattern, Encoding: encoding}
	header, err := input.Header(ctx, pattern, j.options()...)
	switch names := strings.Join(header, ""); {
	case err != nil:
		return nil, err
	case !utf8.ValidString(names) || strings.Contains(names, "\x00"):
		return nil, j.notText()
	case strings.HasPrefix(names, "{") || strings.HasPrefix(names, "[{"):
		return nil, fmt.Errorf("%q looks like JSON, and init reads only CSV; declare a struct and use input.JSONLines", pattern)
	case len(header) > maxColumns:
		return nil, fmt.Errorf("%q has %d columns, and init takes at most %d; declare a struct with those that you need", pattern, len(header), maxColumns)
	}
	j.NoHeader = slices.ContainsFunc(header, isValue)
	plain, err := j.survey(ctx, header, "")
	if err == nil {
		// The reader guesses the decimal mark from the fields that are numbers, and only now are those known.
		plain, err = plain.survey(ctx, header, "")
	}
	if err != nil || plain.unread() == 0 {
		return plain, err
	}
	// Numbers such as 1,234 can be read only with the help of the others in the file.
	point, pointErr := j.survey(ctx, header, "Point")
	comma, commaErr := j.survey(ctx, header, "Comma")
	switch err := errors.Join(pointErr, commaErr); {
	case err != nil:
		return nil, err
	case point.unread() < min(plain.unread(), comma.unread()):
		return point, nil
	case comma.unread() < min(plain.unread(), point.unread()):
		return comma, nil
	}
	return plain, nil
}

var year = regexp.MustCompile(`^(19|20)\d\d$`)

// isValue reports whether a cell is a number or a date, and so names no column unless it is a year.
func isValue(cell string) bool {
	return numeral.MatchString(cell) && !year.MatchString(cell) || dated.MatchString(cell)
}

func (j *Job) notText() error {
	return fmt.Errorf("%q is not UTF-8 text; if it is CSV, name its encoding, as in reducegen init -encoding windows-1252", j.Pattern)
}

// unread counts the columns that look like numbers and could not be read as such.
func (j *Job) unread() int {
	return len(slices.DeleteFunc(slices.Clone(j.Columns), func(c *Column) bool { return !c.unread() }))
}

func (j *Job) options() (opts []input.Option) {
	if j.NoHeader {
		opts = append(opts, input.NoHeader())
	}
	if j.Encoding != "" {
		opts = append(opts, input.Encoding(j.Encoding))
	}
	switch j.Decimal {
	case "Point":
		opts = append(opts, input.DecimalPoint())
	case "Comma":
		opts = append(opts, input.DecimalComma())
	}
	return opts
}

// survey returns a copy of j whose columns have seen every cell.
func (j Job) survey(ctx context.Context, header []string, decimal string) (*Job, error) {
	known := j.Columns
	j.Decimal, j.rows = decimal, 0
	if j.NoHeader {
		j.Columns = numbered(len(header))
	} else if j.Columns, j.Omitted = named(header); j.Columns == nil {
		return nil, fmt.Errorf("no column of %q has a name of its own; give the file a header", j.Pattern)
	}
	var mu sync.Mutex
	isText := true
	form := &codec.Form[struct{}]{Parse: func(r *codec.RowReader, _ *struct{}) {
		mu.Lock()
		defer mu.Unlock()
		j.rows++
		for i, c := range j.Columns {
			cell := r.String(i)
			isText = r.Finish() == nil && isText
			c.see(r, i, cell)
		}
	}}
	for i, c := range j.Columns {
		number := known == nil || known[i].kind() == integer || known[i].kind() == float
		form.Fields = append(form.Fields, codec.Field{Name: c.header, Number: number})
	}
	rows := input.CSV(&codec.Record[struct{}]{Name: "Row", Text: form}, j.Pattern, j.options()...)
	if _, err := reduce.Run(ctx, rows, output.Null[struct{}]()); err != nil {
		return nil, err
	}
	if !isText {
		return nil, j.notText()
	}
	return &j, nil
}
