// Package inputs writes the data that benchmarks run on. The same seed gives the same bytes.
package inputs

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"time"
)

// A Generator writes n rows. Its caller flushes w, and so learns of any error.
type Generator func(w *bufio.Writer, r *rand.Rand, n int)

func randomText(r *rand.Rand, alphabet string, n int) string {
	b := make([]byte, n)
	for i := range b {
		b[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(b)
}

const (
	letters  = "eeeeeettttaaaaooooiiinnnssshhrrddllcumwfgypbvkjxqz"
	alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
)

// Words writes lines of 4 to 15 words, drawn by Zipf's law from a million spellings.
func Words(w *bufio.Writer, r *rand.Rand, n int) {
	vocabulary := make([]string, 1_000_000)
	for i := range vocabulary {
		vocabulary[i] = randomText(r, letters, 2+r.IntN(min(12, 3+i/20)))
	}
	rank := rand.NewZipf(r, 1.1, 2, uint64(len(vocabulary)-1))
	for range n {
		for i := range 4 + r.IntN(12) {
			if i > 0 {
				w.WriteByte(' ')
			}
			w.WriteString(vocabulary[rank.Uint64()])
		}
		w.WriteByte('\n')
	}
}

// Clicks writes a shuffled click log. Visits come in bursts, one user in a
// hundred clicks is a crawler, and no user clicks twice in one millisecond.
func Clicks(w *bufio.Writer, r *rand.Rand, n int) { clicks(w, r, n, 100) }

// HotClicks writes a click log in which one user has half of the rows.
func HotClicks(w *bufio.Writer, r *rand.Rand, n int) { clicks(w, r, n, 2) }

func clicks(w *bufio.Writer, r *rand.Rand, n, crawlerOneIn int) {
	type click struct {
		user int32
		at   int64
	}
	users := make([]string, max(2, n/20))
	clock := make([]int64, len(users))
	start := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC).UnixMilli()
	for i := range users {
		users[i] = "user-" + randomText(r, "0123456789abcdef", 16)
		clock[i] = start + r.Int64N(86_400_000)
	}
	all := make([]click, n)
	for i := range all {
		u := r.IntN(len(users))
		if r.IntN(crawlerOneIn) == 0 {
			u = 0
		}
		if r.IntN(5) == 0 {
			clock[u] += 1 + r.Int64N(86_400_000)
		} else {
			clock[u] += 1 + r.Int64N(300_000)
		}
		all[i] = click{int32(u), clock[u]}
	}
	r.Shuffle(n, func(i, j int) { all[i], all[j] = all[j], all[i] })

	sections := []string{"docs", "blog", "shop/items", "search", "account/settings"}
	w.WriteString("user,time,url,bytes\n")
	for _, c := range all {
		fmt.Fprintf(w, "%s,%s,/%s/%d,%d\n", users[c.user],
			time.UnixMilli(c.at).UTC().Format("2006-01-02T15:04:05.000Z"),
			sections[r.IntN(len(sections))], r.IntN(50_000), 200+r.IntN(90_000))
	}
}

// Orders writes order lines with about one (region, customer) pair per five lines.
func Orders(w *bufio.Writer, r *rand.Rand, n int) {
	regions := []string{"apac", "emea-north", "emea-south", "latam", "us-east", "us-west"}
	start := time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	w.WriteString("region,customer,day,sku,quantity,cents\n")
	for range n {
		customer := r.IntN(max(1, n/5))
		fmt.Fprintf(w, "%s,%d,%s,SKU-%05d,%d,%d\n", regions[customer%len(regions)], 1000+customer*7,
			start.AddDate(0, 0, r.IntN(730)).Format(time.DateOnly),
			r.IntN(40_000), 1+r.IntN(9), r.IntN(50_000)-500)
	}
}

// Records writes 100-byte lines: a 10-byte key, a tab, an 88-byte value.
func Records(w *bufio.Writer, r *rand.Rand, n int) {
	for i := range n {
		fmt.Fprintf(w, "%s\t%016x%s\n", randomText(r, alphabet, 10), i, randomText(r, alphabet, 72))
	}
}
