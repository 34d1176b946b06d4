package csv

import (
	"slices"
	"strings"
)

// GuessHeader returns the names in the row of head that most looks like a
// header, for a reader that has no fields to look for. A blank file has none.
func GuessHeader(head string, separator byte) []string {
	var best []header
	for _, separator := range []byte(candidates(head, separator)) {
		if rows := tabulate(head, separator); merit(rows) > merit(best) {
			best = rows
		}
	}
	if best == nil {
		return nil
	}
	// A spreadsheet pads its titles to the table's width, but leaves most of their cells blank.
	usual := commonest(best, (*header).reach)
	i := slices.IndexFunc(best, func(h header) bool { return h.reach() >= usual && 2*h.filled() >= usual })
	names := best[max(i, 0)].cells
	for i, cell := range names {
		names[i] = unquote(cell)
	}
	return names
}

// tabulate returns those of the first rows that have about the usual width, as a trailing separator may add one.
func tabulate(head string, separator byte) (rows []header) {
	for at := 0; at < len(head) && len(rows) < sampleRows; {
		h := readHeader(head, at, separator)
		if _, isHint := sepLine(head[at:]); h.reach() > 0 && !isHint {
			rows = append(rows, h)
		}
		at = h.next
	}
	width := commonest(rows, (*header).width)
	return slices.DeleteFunc(rows, func(h header) bool { return h.width() < max(width-1, min(width, 2)) || h.reach() > width })
}

// merit is higher for a separator that cuts more rows alike, and then into more cells.
func merit(rows []header) int {
	width := commonest(rows, (*header).width)
	if width < 2 {
		return width
	}
	alike := slices.DeleteFunc(slices.Clone(rows), func(h header) bool { return h.width() != width })
	return len(alike)*maxColumns + width
}

// commonest returns the measure that most rows have, and the largest such.
func commonest(rows []header, measure func(*header) int) (best int) {
	counts := map[int]int{}
	for _, h := range rows {
		n := measure(&h)
		if counts[n]++; counts[n] > counts[best] || counts[n] == counts[best] && n > best {
			best = n
		}
	}
	return best
}

func (h *header) width() int { return len(h.cells) }

// reach is the width without the blank cells at the end.
func (h *header) reach() int {
	n := len(h.cells)
	for n > 0 && blankCell(h.cells[n-1]) {
		n--
	}
	return n
}

func (h *header) filled() int { return len(slices.DeleteFunc(slices.Clone(h.cells), blankCell)) }

func blankCell(cell string) bool { return strings.TrimSpace(unquote(cell)) == "" }
