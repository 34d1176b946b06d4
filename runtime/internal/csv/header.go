package csv

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/internal/row"
)

// A header is a row that may name the columns.
type header struct {
	Syntax
	at, next int // where it and the next record start
	cells    []string
	slots    []int // for each column, its field or -1
	found    int   // how many fields it names
}

// FindHeader returns the layout of a file whose header is the first row of head
// that names every field, and where that row starts. If the separator is 0, a
// line such as "sep=;" or else the header says which it is.
func FindHeader(head string, fields []row.Field, separator byte) (l Layout, at int, err error) {
	candidates := candidates(head, separator)
	folded := make([]string, len(fields))
	for i, f := range fields {
		folded[i] = row.Fold(f.Name)
	}
	var best header
	for rows := 0; at < len(head) && rows < sampleRows && best.found < len(fields); {
		line, rest := CutLine(head[at:])
		if strings.Trim(line, separators+" ") != "" {
			rows++
			for _, separator := range plausible(candidates, line) {
				h := readHeader(head, at, separator)
				h.match(fields, folded)
				if best.cells == nil || h.found > best.found || h.found == best.found && h.at == best.at && len(h.cells) > len(best.cells) {
					best = h
				}
			}
		}
		at = len(head) - len(rest)
	}
	if err := best.check(head, fields, folded); err != nil {
		return Layout{}, best.at, err
	}
	return best.layout(head), best.at, nil
}

// candidates returns the separators that the file may have.
func candidates(head string, separator byte) string {
	if separator != 0 {
		return string(separator)
	}
	if named, ok := sepLine(head); ok {
		return named
	}
	return separators
}

// sepLine reads the first line by which a file tells Excel its separator.
func sepLine(head string) (separator string, ok bool) {
	line, _ := CutLine(head)
	line = strings.Trim(line, `"`)
	if len(line) != len("sep=;") || !strings.EqualFold(line[:4], "sep=") || !ValidSeparator(line[4:]) {
		return "", false
	}
	return line[4:], true
}

// plausible returns the candidates that could cut the record that starts with line.
func plausible(candidates, line string) []byte {
	if len(candidates) == 1 || strings.Count(line, `"`)%2 == 1 {
		return []byte(candidates)
	}
	found := slices.DeleteFunc([]byte(candidates), func(c byte) bool { return strings.IndexByte(line, c) < 0 })
	if len(found) == 0 {
		return []byte{','}
	}
	return found
}

func readHeader(head string, at int, separator byte) header {
	read := func(padded bool) header {
		syntax := Syntax{separator, padded}
		r := syntax.split(head[at:], nil)
		return header{Syntax: syntax, at: at, next: at + r.size, cells: r.cells}
	}
	h := read(false)
	unpadded := func(cell string) bool { return cell != "" && cell[0] != ' ' }
	if len(h.cells) > 1 && strings.HasPrefix(h.cells[1], " ") && !slices.ContainsFunc(h.cells[1:], unpadded) {
		return read(true)
	}
	return h
}

// match gives each field a column: one that spells its name exactly, or else the first that does so loosely.
func (h *header) match(fields []row.Field, folded []string) {
	h.slots = slices.Repeat([]int{-1}, len(h.cells))
	names := make([]string, len(h.cells))
	for column, cell := range h.cells {
		names[column] = unquote(cell)
	}
	placed := make([]bool, len(fields))
	place := func(name func(field int) string) {
		for field := range fields {
			for column := 0; column < len(names) && !placed[field]; column++ {
				if h.slots[column] < 0 && names[column] == name(field) {
					h.slots[column], placed[field] = field, true
					h.found++
				}
			}
		}
	}
	if place(func(field int) string { return fields[field].Name }); h.found < len(fields) {
		for column, name := range names {
			names[column] = row.Fold(name)
		}
		place(func(field int) string { return folded[field] })
	}
}

func (h *header) check(head string, fields []row.Field, folded []string) error {
	if h.found < len(fields) {
		return h.incomplete(head, fields)
	}
	for column, cell := range h.cells {
		if h.slots[column] >= 0 {
			continue
		}
		if field := slices.Index(folded, row.Fold(unquote(cell))); field >= 0 {
			name, rival := fields[field].Name, slices.Index(h.slots, field)
			if unquote(h.cells[rival]) != name || unquote(cell) == name {
				return fmt.Errorf("columns %d and %d could both be %q; rename one, or spell it exactly in a csv tag", rival+1, column+1, name)
			}
		}
	}
	return nil
}

func (h *header) incomplete(head string, fields []row.Field) error {
	var lacking []string
	for i, f := range fields {
		if !slices.Contains(h.slots, i) {
			lacking = append(lacking, f.Name)
		}
	}
	line, _ := CutLine(head[h.at:])
	switch {
	case h.cells == nil:
		return fmt.Errorf("the file is empty, so it has no header with the columns %q; check what wrote it", lacking)
	case !utf8.ValidString(line) || strings.Contains(line, "\x00"):
		return fmt.Errorf("%s is not UTF-8 text; if the file is text, name its encoding with input.Encoding, and if it is compressed, end its name in .gz, .zst or .bz2", row.Show(line))
	case h.found == 0:
		return fmt.Errorf("no header names the columns %q (the first row is %s); use input.NoHeader if there is none, or input.Separator for an unusual separator", lacking, row.Show(line))
	}
	return fmt.Errorf("the header %s has no column %q; name the field's column in a tag such as csv:\"name\", or leave it out with csv:\"-\"", row.Show(line), lacking[0])
}

func (h *header) layout(head string) Layout {
	l := Layout{Syntax: h.Syntax, Start: h.next, Columns: make([]int, h.found), Width: len(h.cells), HasHeader: true}
	for column, field := range h.slots {
		if field >= 0 {
			l.Columns[field] = column
		}
	}
	first := h.cells[0]
	l.QuotesAll = strings.HasPrefix(first, `"`) && !strings.ContainsAny(unquote(first), string(h.Separator)+"\"\r\n")
	// The header or the records may end in a separator that the other lacks.
	if cells := l.firstRecord(head[l.Start:]); len(cells) > 0 {
		common := min(len(cells), len(h.cells))
		if row.Blank(strings.Join(slices.Concat(cells[common:], h.cells[common:]), ""), ' ') {
			l.Width = len(cells)
		}
	}
	return l
}
