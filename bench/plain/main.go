// Plain does the reference jobs as a Go programmer would with only the standard library, in memory.
//
//	plain wordcount|sessions|sales|sort IN OUT
package main

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

func main() {
	jobs := map[string]func(io.Reader, io.Writer){"wordcount": wordcount, "sessions": sessions, "sales": sales, "sort": sortLines}
	if len(os.Args) != 4 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: plain wordcount|sessions|sales|sort IN OUT")
	}
	out := must(os.Create(os.Args[3]))
	w := bufio.NewWriter(out)
	jobs[os.Args[1]](must(os.Open(os.Args[2])), w)
	if err := errors.Join(w.Flush(), out.Close()); err != nil {
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func eachLine(in io.Reader, use func(string)) {
	lines := bufio.NewScanner(in)
	for lines.Scan() {
		use(lines.Text())
	}
	must(0, lines.Err())
}

func eachRow(in io.Reader, use func([]string)) {
	rows := csv.NewReader(in)
	rows.ReuseRecord = true
	must(rows.Read())
	for row, err := rows.Read(); !errors.Is(err, io.EOF); row, err = rows.Read() {
		use(must(row, err))
	}
}

func wordcount(in io.Reader, out io.Writer) {
	counts := map[string]int{}
	eachLine(in, func(line string) {
		for word := range strings.FieldsSeq(line) {
			counts[word]++
		}
	})
	for _, word := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(out, "%s\t%d\n", word, counts[word])
	}
}

func sessions(in io.Reader, out io.Writer) {
	type click struct {
		at    time.Time
		url   string
		bytes int
	}
	users := map[string][]click{}
	eachRow(in, func(row []string) {
		users[row[0]] = append(users[row[0]], click{must(time.Parse(time.RFC3339, row[1])), row[2], must(strconv.Atoi(row[3]))})
	})
	for _, user := range slices.Sorted(maps.Keys(users)) {
		clicks := users[user]
		slices.SortFunc(clicks, func(a, b click) int { return a.at.Compare(b.at) })
		for len(clicks) > 0 {
			n, bytes := 1, clicks[0].bytes
			for ; n < len(clicks) && clicks[n].at.Sub(clicks[n-1].at) <= 30*time.Minute; n++ {
				bytes += clicks[n].bytes
			}
			first, last := clicks[0], clicks[n-1]
			fmt.Fprintf(out, "%s\t%s\t%s\t%d\t%d\t%s\t%s\n",
				user, first.at.Format(time.RFC3339Nano), last.at.Format(time.RFC3339Nano), n, bytes, first.url, last.url)
			clicks = clicks[n:]
		}
	}
}

func sales(in io.Reader, out io.Writer) {
	type key struct {
		region   string
		customer int
	}
	type total struct {
		orders, units, cents int
		first, last          time.Time
	}
	totals := map[key]*total{}
	eachRow(in, func(row []string) {
		k, day := key{row[0], must(strconv.Atoi(row[1]))}, must(time.Parse(time.DateOnly, row[2]))
		t := totals[k]
		if t == nil {
			t = &total{first: day, last: day}
			totals[k] = t
		}
		t.orders, t.units, t.cents = t.orders+1, t.units+must(strconv.Atoi(row[4])), t.cents+must(strconv.Atoi(row[5]))
		if day.Before(t.first) {
			t.first = day
		}
		if day.After(t.last) {
			t.last = day
		}
	})
	for _, k := range slices.SortedFunc(maps.Keys(totals), func(a, b key) int {
		return cmp.Or(cmp.Compare(a.region, b.region), cmp.Compare(a.customer, b.customer))
	}) {
		t := totals[k]
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%s\t%s\n",
			k.region, k.customer, t.orders, t.units, t.cents, t.first.Format(time.RFC3339), t.last.Format(time.RFC3339))
	}
}

func sortLines(in io.Reader, out io.Writer) {
	var lines [][2]string
	eachLine(in, func(line string) {
		key, value, _ := strings.Cut(line, "\t")
		lines = append(lines, [2]string{key, value})
	})
	slices.SortStableFunc(lines, func(a, b [2]string) int { return strings.Compare(a[0], b[0]) })
	for _, line := range lines {
		fmt.Fprintf(out, "%s\t%s\n", line[0], line[1])
	}
}
