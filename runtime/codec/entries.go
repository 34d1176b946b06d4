package codec

import (
	"bytes"
	"slices"
)

// Entries puts the encoded entries of one map in order, so that equal maps have
// equal bytes. The zero value is ready to use.
type Entries struct {
	count int
	few   [16]span // most maps fit here, and need no allocation
	many  []span
}

type span struct{ start, end int }

// Begin notes that an entry is about to be appended to dst.
func (e *Entries) Begin(dst []byte) {
	if e.count < len(e.few) {
		e.few[e.count].start = len(dst)
	} else {
		e.many = append(e.many, span{start: len(dst)})
	}
	e.count++
}

// Sort orders the entries, with which dst ends, by their bytes.
func (e *Entries) Sort(dst []byte) []byte {
	if e.count < 2 {
		return dst
	}
	spans := append(e.few[:min(e.count, len(e.few))], e.many...)
	start, end := spans[0].start, len(dst)
	for i, next := len(spans)-1, end; i >= 0; i-- {
		spans[i].end, next = next, spans[i].start
	}
	slices.SortFunc(spans, func(a, b span) int { return bytes.Compare(dst[a.start:a.end], dst[b.start:b.end]) })
	for _, s := range spans {
		dst = append(dst, dst[s.start:s.end]...)
	}
	copy(dst[start:], dst[end:])
	return dst[:end]
}
