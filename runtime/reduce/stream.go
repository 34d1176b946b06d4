// Package reduce sorts, groups, reduces and commits streams of records.
package reduce

import "github.com/reducegen/reducegen/runtime/internal/plan"

// A Stream is a lazy plan that yields records. Nothing happens until [Run].
type Stream[T any] plan.Stream[T]
