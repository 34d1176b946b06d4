// Package reducetest helps to test the parts of a job that its author writes:
// mappers, reducers, merge functions and outputs. It runs them on the real engine.
package reducetest

import (
	"iter"
	"slices"
	"testing"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Collect runs a plan and returns its records. If the job fails, so does the test.
func Collect[T any](t testing.TB, in reduce.Stream[T], opts ...reduce.Option) []T {
	t.Helper()
	var records []T
	keep := output.Each(func(v T) error {
		records = append(records, v)
		return nil
	})
	if _, err := reduce.Run(t.Context(), in, keep, opts...); err != nil {
		t.Fatal(err)
	}
	return records
}

// Map returns what a mapper emits for some records.
func Map[T, O any](t testing.TB, records []T, fn func(*reduce.Task[O], T) error) []O {
	t.Helper()
	return Collect(t, reduce.Map(input.Seq(slices.Values(records)), fn))
}

// By sorts and groups some records, and returns what a reducer emits for them.
func By[K, T, O any](t testing.TB, records []T, key *codec.Key[K, T], fn func(*reduce.Task[O], K, iter.Seq[T]) error) []O {
	t.Helper()
	return Collect(t, reduce.By(input.Seq(slices.Values(records)), key, fn))
}
