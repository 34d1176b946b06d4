package dataio

import "cmp"

// CompareLists reads a list from a and one from b, each a count and that many
// elements, and orders them as slices.CompareFunc would.
func CompareLists(a, b *Reader, compare func(a, b *Reader) int) int {
	return compareRuns(a, b, a.Count(), b.Count(), compare)
}

// CompareArrays is [CompareLists] for n elements and no count.
func CompareArrays(a, b *Reader, n int, compare func(a, b *Reader) int) int {
	return compareRuns(a, b, n, n, compare)
}

// CompareOptionals is [CompareLists] for a boolean and, if it is true, a value. An absent one comes first.
func CompareOptionals(a, b *Reader, compare func(a, b *Reader) int) int {
	count := func(r *Reader) int {
		if r.Boolean() {
			return 1
		}
		return 0
	}
	return compareRuns(a, b, count(a), count(b), compare)
}

func compareRuns(a, b *Reader, inA, inB int, compare func(a, b *Reader) int) (order int) {
	for range min(inA, inB) {
		order = cmp.Or(order, compare(a, b))
	}
	skip(a, inA-inB, compare)
	skip(b, inB-inA, compare)
	return cmp.Or(order, cmp.Compare(inA, inB))
}

// skip moves past n values by comparing each with itself.
func skip(r *Reader, n int, compare func(a, b *Reader) int) {
	for range n {
		twin := *r
		compare(r, &twin)
	}
}
