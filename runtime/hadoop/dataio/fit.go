package dataio

import "fmt"

type integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Fit converts an integer between its Go type and its Java type. If that would
// change it, Fit fails the [Reader] or [Writer] that it is given.
func Fit[To, From integer](stream interface{ Fail(error) }, v From) To {
	to := To(v)
	if From(to) != v || (to < 0) != (v < 0) {
		stream.Fail(fmt.Errorf("%d does not fit in %T", v, to))
	}
	return to
}
