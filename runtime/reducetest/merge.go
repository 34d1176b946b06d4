package reducetest

import (
	"fmt"
	"testing"

	"github.com/reducegen/reducegen/runtime/codec"
)

// CheckMerge fails the test unless merge is fit for [reduce.Combine]: for every
// two and three samples of one group it must be commutative and associative,
// and leave the key alone. Some group must have at least two samples.
func CheckMerge[K, T any](t testing.TB, samples []T, key *codec.Key[K, T], merge func(into *T, from T) error) {
	t.Helper()
	c := mergeCheck[K, T]{t, key, merge}
	groups := map[string][]T{}
	var order []string
	for _, v := range samples {
		group := c.groupOf(v)
		if groups[group] = append(groups[group], v); len(groups[group]) == 2 {
			order = append(order, group)
		}
	}
	if len(order) == 0 {
		t.Fatal("no two samples share a group, so there is nothing to merge")
	}
	for _, group := range order {
		if fault := c.fault(groups[group]); fault != "" {
			t.Error(fault)
			return
		}
	}
}

type mergeCheck[K, T any] struct {
	t     testing.TB
	key   *codec.Key[K, T]
	merge func(*T, T) error
}

func (m mergeCheck[K, T]) fault(group []T) string {
	for _, a := range group {
		for _, b := range group {
			ab, ba := m.merged(a, b), m.merged(b, a)
			if m.groupOf(ab) != m.groupOf(a) {
				return fmt.Sprintf("merge changes the key: a = %+v and b = %+v give %+v", a, b, ab)
			}
			if m.encoded(ab) != m.encoded(ba) {
				return fmt.Sprintf("merge is not commutative: with a = %+v and b = %+v, a+b is %+v but b+a is %+v", a, b, ab, ba)
			}
			for _, c := range group {
				if left, right := m.merged(ab, c), m.merged(a, m.merged(b, c)); m.encoded(left) != m.encoded(right) {
					return fmt.Sprintf("merge is not associative: with a = %+v, b = %+v and c = %+v, (a+b)+c is %+v but a+(b+c) is %+v", a, b, c, left, right)
				}
			}
		}
	}
	return ""
}

// merged works on copies, as merge may write through either argument.
func (m mergeCheck[K, T]) merged(a, b T) T {
	var into, from T
	m.must(m.key.Record.Decode(m.encoded(a), &into))
	m.must(m.key.Record.Decode(m.encoded(b), &from))
	m.must(m.merge(&into, from))
	return into
}

func (m mergeCheck[K, T]) encoded(v T) string {
	bytes, err := m.key.Record.Append(nil, &v)
	m.must(err)
	return string(bytes)
}

func (m mergeCheck[K, T]) groupOf(v T) string { return string(m.key.AppendGroup(nil, m.key.Group(&v))) }

func (m mergeCheck[K, T]) must(err error) {
	if err != nil {
		m.t.Fatal(err)
	}
}
