// Package plan holds a job as data.
package plan

// A Stream is a lazy sequence of records.
type Stream[T any] struct{ source Source[T] }

// From returns the stream of a source's records.
func From[T any](source Source[T]) Stream[T] { return Stream[T]{source} }
