package laws

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"time"
)

var timeType = reflect.TypeFor[time.Time]()

func isTime(t reflect.Type) bool { return t.ConvertibleTo(timeType) }
func isNull(t reflect.Type) bool { return t.PkgPath() == "database/sql" && t.Kind() == reflect.Struct }

func asTime(v reflect.Value) time.Time { return v.Convert(timeType).Interface().(time.Time) }

// open makes an unexported field usable.
func open(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// fields returns the fields of a struct that are part of a record.
func fields(v reflect.Value) []reflect.Value {
	var kept []reflect.Value
	for f, value := range v.Fields() {
		if f.Name != "_" && f.Tag.Get("reducegen") != "-" {
			kept = append(kept, open(value))
		}
	}
	return kept
}

func elements(v reflect.Value) []reflect.Value {
	all := make([]reflect.Value, v.Len())
	for i := range all {
		all[i] = v.Index(i)
	}
	return all
}

func compareBools(a, b bool) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) }

// compare is the order that a key promises.
func compare(a, b reflect.Value) int {
	switch {
	case !a.IsValid() || !b.IsValid():
		return compareBools(a.IsValid(), b.IsValid())
	case a.Type() == reflect.TypeFor[netip.Addr]():
		return a.Interface().(netip.Addr).Compare(b.Interface().(netip.Addr))
	case isTime(a.Type()):
		return asTime(a).Compare(asTime(b))
	case isNull(a.Type()) && !(a.Field(1).Bool() && b.Field(1).Bool()):
		return compare(a.Field(1), b.Field(1))
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	switch a.Kind() {
	case reflect.Bool:
		return compareBools(a.Bool(), b.Bool())
	case reflect.String:
		return cmp.Compare(a.String(), b.String())
	case reflect.Pointer:
		return compare(a.Elem(), b.Elem())
	case reflect.Struct:
		return slices.CompareFunc(fields(a), fields(b), compare)
	}
	return slices.CompareFunc(elements(a), elements(b), compare)
}

// describe writes all that must survive in the value that p points to.
func describe(p any) string { return describeValue(reflect.ValueOf(p).Elem()) }

func describeValue(v reflect.Value) string {
	copied := reflect.New(v.Type())
	copied.Elem().Set(v)
	var parts []string
	switch v = copied.Elem(); {
	case foreign[v.Type()] != nil:
		return fmt.Sprint(copied.Interface())
	case isTime(v.Type()):
		return asTime(v).Format("2006-01-02T15:04:05.999999999-07:00:00")
	case v.CanFloat():
		return fmt.Sprintf("%v/%x", v, math.Float64bits(v.Float()))
	case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, v.Kind()) && v.IsNil():
		return "nil"
	case v.Kind() == reflect.Pointer:
		return "&" + describeValue(v.Elem())
	case v.Kind() == reflect.Map:
		for key, elem := range v.Seq2() {
			parts = append(parts, describeValue(key)+":"+describeValue(elem))
		}
		slices.Sort(parts)
	case v.Kind() == reflect.Struct:
		parts = describeAll(fields(v))
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		parts = describeAll(elements(v))
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}

func describeAll(values []reflect.Value) []string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = describeValue(v)
	}
	return parts
}
