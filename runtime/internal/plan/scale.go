package plan

import (
	"reflect"
	"time"
)

// A Scale estimates the memory of records that have no codec to measure them, so that a
// batch can be bounded in bytes. It reflects on a sample: a larger one, the larger they are.
type Scale[T any] struct{ weight, unweighed int }

// Weigh returns about how many bytes v holds.
func (s *Scale[T]) Weigh(v *T) int {
	const leastWeight, sampleBytes = 256, 16 << 10
	if s.unweighed -= s.weight; s.unweighed <= 0 {
		value := reflect.ValueOf(v).Elem()
		s.weight, s.unweighed = max(int(value.Type().Size())+pointedTo(value, 4), leastWeight), sampleBytes
	}
	return s.weight
}

// pointedTo returns about how many bytes v refers to, through at most depth references.
func pointedTo(v reflect.Value, depth int) (bytes int) {
	if depth < 0 || !v.IsValid() || v.Type() == reflect.TypeFor[time.Time]() { // zones are shared
		return 0
	}
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += pointedTo(v.Field(i), depth)
		}
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			return int(v.Elem().Type().Size()) + pointedTo(v.Elem(), depth-1)
		}
	case reflect.Slice, reflect.Array:
		if n := v.Len(); n > 0 {
			return n * (int(v.Type().Elem().Size()) + pointedTo(v.Index(n/2), depth-1))
		}
	case reflect.Map:
		const entry = 128
		return v.Len() * entry
	}
	return bytes
}
