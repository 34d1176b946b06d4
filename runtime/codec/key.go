package codec

import (
	"bytes"
	"slices"

	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// A Key orders records of type T and puts them in groups identified by a K.
//
// An encoded key is the group fields followed by the order fields. It compares
// by bytes as those fields compare in turn, and no encoded group or key is a
// prefix of another, so bytes appended to it do not disturb the order.
type Key[K, T any] struct {
	// Name is the type and the key, such as "Click.ByUser".
	Name   string
	Record *Record[T]

	// Layout describes how the group is encoded. Two keys can be joined if theirs are equal.
	Layout string
	// Ordered reports whether the key has order fields.
	Ordered bool
	// Flat reports whether T holds only booleans, numbers, times and arrays or
	// structs of them, apart from strings among its group fields. A copy of such
	// a record neither shares nor grows.
	Flat bool

	// Group returns the group fields of v.
	Group func(v *T) K
	// AppendGroup appends the bytes with which every key of a group starts.
	AppendGroup func(dst []byte, group K) []byte
	// GroupLen returns where the group of an encoded key ends, or len(key) if it is corrupt.
	GroupLen func(key string) int
	// AppendKey appends the key of v to dst. The group ends at key[groupEnd].
	AppendKey func(dst []byte, v *T) (key []byte, groupEnd int)
	// AppendValue appends what the key leaves out of v.
	AppendValue func(dst []byte, v *T) ([]byte, error)
	// Decode sets v from a key and its value, ignoring any bytes after the key.
	// The strings of v may share memory with both.
	Decode func(key, value string, v *T) error
}

// Marshal returns the key and the value under which to store v.
func (k *Key[K, T]) Marshal(v T) (key, value []byte, err error) {
	key, _ = k.AppendKey(nil, &v)
	value, err = k.AppendValue([]byte{}, &v)
	return key, value, err
}

// Unmarshal is the inverse of Marshal. The record shares no memory with key or value.
func (k *Key[K, T]) Unmarshal(key, value []byte) (v T, err error) {
	err = k.Decode(string(key), string(value), &v)
	return v, err
}

// Bounds returns the range of a group's keys, from lower up to but not
// including upper. Upper is nil if no key can follow the group.
func (k *Key[K, T]) Bounds(group K) (lower, upper []byte) {
	lower = k.AppendGroup(nil, group)
	for i, c := range slices.Backward(lower) {
		if c != 0xff {
			return lower, append(lower[:i:i], c+1)
		}
	}
	return lower, nil
}

// Compare orders two encoded keys by their group and then their order fields.
func (k *Key[K, T]) Compare(a, b []byte) int { return bytes.Compare(a, b) }

// CompareGroups orders two encoded keys by their group fields alone.
func (k *Key[K, T]) CompareGroups(a, b []byte) int {
	// No group is a prefix of another, so two differ before either one ends.
	n := k.GroupLen(raw.String(a))
	return bytes.Compare(a[:n], b[:min(n, len(b))])
}
