package csv

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

// sampleRows is how many rows are searched for the header, or for a sign of the decimal mark.
const sampleRows = 100

// separators are those that need no naming. The first is what output.Text writes.
const separators = "\t,;|"

// A Layout says how the records of one file are laid out.
type Layout struct {
	Syntax
	Start     int   // of the first record
	Columns   []int // of each field
	Width     int   // the columns that every record has
	QuotesAll bool
	HasHeader bool
}

// blank reports whether a record is to be passed over.
func (l *Layout) blank(record string) bool {
	for l.QuotesAll && strings.HasPrefix(record, `""`) {
		record = strings.TrimLeft(record[2:], string([]byte{l.Separator, ' '}))
	}
	return row.Blank(record, l.Separator)
}

func (l *Layout) wrongWidth(r record) error {
	model, remedy := "the record type has", ""
	if l.HasHeader {
		model = "the header has"
	}
	if r.width > l.Width {
		remedy = fmt.Sprintf("; a cell that holds %q must be in quotes", l.Separator)
	}
	return fmt.Errorf("%s has %s where %s %d%s", row.Show(r.text), count(r.width), model, l.Width, remedy)
}

func count(columns int) string {
	if columns == 1 {
		return "1 column"
	}
	return fmt.Sprintf("%d columns", columns)
}

// Positional returns the layout of a file with no header, whose columns are the
// fields in order. The separator, if it is 0, is the one that gives the first record that many.
func Positional(head string, fields []row.Field, separator byte) (Layout, error) {
	l := Layout{Syntax: Syntax{Separator: separator}, Width: len(fields)}
	for i := range fields {
		l.Columns = append(l.Columns, i)
	}
	if separator != 0 {
		return l, nil
	}
	var fits []byte
	for _, l.Separator = range []byte(separators) {
		if cells := l.firstRecord(head); len(cells) == len(fields) || cells == nil {
			fits = append(fits, l.Separator)
		}
	}
	switch {
	case len(fits) == 0:
		return l, fmt.Errorf("no tab, comma, semicolon or bar cuts the first record into %s; name the separator with input.Separator", count(len(fields)))
	case len(fits) > 1 && fits[0] != '\t':
		return l, fmt.Errorf("the separator may be %q or %q; name it with input.Separator", fits[0], fits[1])
	}
	l.Separator = fits[0]
	return l, nil
}

// firstRecord returns the cells of the first record of text that is not blank.
func (l *Layout) firstRecord(text string) []string {
	for text != "" {
		r := l.split(text, nil)
		if !l.blank(r.text) {
			return r.cells
		}
		text = text[r.size:]
	}
	return nil
}

func unquote(cell string) string {
	if strings.HasPrefix(cell, `"`) {
		return row.Undouble(cell[1 : len(cell)-1])
	}
	return cell
}

// Continental reports whether the records that head starts with give reason to
// think that a point marks thousands: a decimal comma, or semicolons and no decimal point.
func (l *Layout) Continental(head string, fields []row.Field) bool {
	var marks []byte
	cells := make([]string, len(fields))
	s := NewScanner(head[l.Start:], l)
	for n := 0; n < sampleRows && s.More(); n++ {
		if s.Scan(cells) != nil {
			continue
		}
		for i, f := range fields {
			if f.Number {
				marks = append(marks, row.DecimalMark(unquote(cells[i])))
			}
		}
	}
	return slices.Contains(marks, ',') || l.Separator == ';' && !slices.Contains(marks, '.')
}
