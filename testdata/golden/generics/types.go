// Package generics has instances of generic types, as records and as fields.
package generics

import "time"

type Pair[K, V any] struct {
	Key   K
	Value V
}

type List[T any] struct {
	Head T
	Tail *List[T]
}

type Twin[T any] = Pair[T, T]

//reducegen:key ByKey group=Key order=-Value
type Count = Pair[string, int]

//reducegen:record
type Span Pair[time.Time, time.Duration]

//reducegen:key ByRange group=Key order=Range
type Index struct {
	Pair[int, []string]
	Range Twin[float64]
	Words List[Count]
}
