package main

import (
	"fmt"
	"html"
	"path"
	"strings"
)

// draw returns a bar for each contender in each case. Every case has its own scale.
func draw(results []result) string {
	const width, labels, longest, rowHeight, gap = 760, 190, 430, 20, 14
	var body strings.Builder
	text := func(x, y int, attributes, s string) {
		fmt.Fprintf(&body, "<text x=\"%d\" y=\"%d\" %s>%s</text>\n", x, y+14, attributes, html.EscapeString(s))
	}
	text(12, 8, `font-weight="bold"`, "Seconds from file in to files out. Shorter is better.")
	y := 40
	for _, r := range results {
		var slowest float64
		for _, t := range r.timings {
			slowest = max(slowest, t.Wall.Seconds())
		}
		text(12, y, `font-weight="bold"`, path.Base(r.name))
		for i, t := range r.timings {
			bar, colour := int(longest*t.Wall.Seconds()/slowest), "#00add8"
			label := fmt.Sprintf("%.2f s", t.Wall.Seconds())
			if i > 0 {
				colour, label = "#b4bcc4", fmt.Sprintf("%s (%.1fx)", label, float64(t.Wall)/float64(r.timings[0].Wall))
			}
			text(labels-8, y, `text-anchor="end"`, r.contenders[i].Name)
			fmt.Fprintf(&body, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", labels, y+2, bar, rowHeight-4, colour)
			text(labels+bar+6, y, `fill="#444"`, label)
			y += rowHeight
		}
		y += gap
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="13">
<rect width="100%%" height="100%%" fill="white"/>
%s</svg>
`, width, y, &body)
}
