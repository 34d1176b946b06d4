package laws

import (
	"math"
	"math/big"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"reflect"
	"strings"
	"time"

	"github.com/shopspring/decimal"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// foreign makes values of the types whose fields cannot be filled at random.
var foreign = map[reflect.Type]func(*rand.Rand) any{
	reflect.TypeFor[big.Int]():         func(r *rand.Rand) any { return *new(big.Int).Lsh(big.NewInt(integer(r)), r.UintN(2000)) },
	reflect.TypeFor[decimal.Decimal](): func(r *rand.Rand) any { return decimal.New(integer(r), r.Int32N(9)-6) },
	reflect.TypeFor[url.URL]():         func(r *rand.Rand) any { return url.URL{Scheme: "https", Host: pick(r, "a.example", "b.example")} },
	reflect.TypeFor[netip.Addr](): func(r *rand.Rand) any {
		addr, _ := netip.ParseAddr(pick(r, "", "192.0.2.9", "192.0.2.10", "::1", "::ffff:192.0.2.9", "fe80::1", "fe80::1%a", "fe80::1%b"))
		return addr
	},
}

// integer favours ties, and the values at which an encoding changes length.
func integer(r *rand.Rand) int64 {
	edge := pick(r, 0, 0, 0, 120, int64(1)<<(8*r.IntN(8)), math.MinInt64, r.Int64()>>r.IntN(64))
	return pick(r, edge, -edge) + r.Int64N(3) - 1
}

func text(r *rand.Rand) string {
	s := strings.Repeat("a", pick(r, 0, 0, 0, r.IntN(20), r.IntN(140)))
	for range r.IntN(3) {
		at := r.IntN(len(s) + 1)
		s = s[:at] + pick(r, "\x00", "\x01", "\x02", "a", "b", "é", "\xfe", "\xff") + s[at:]
	}
	return s
}

func float(r *rand.Rand) float64 {
	return math.Copysign(pick(r, 0, 1, math.NaN(), math.Inf(1), math.SmallestNonzeroFloat64, r.NormFloat64()), pick(r, 1.0, -1.0))
}

func instant(r *rand.Rand) time.Time {
	t := pick(r, time.Time{}, time.Unix(1.7e9, pick[int64](r, 0, 1, 120, 999_999_999)), time.Unix(integer(r)>>24, r.Int64N(1e9)))
	return t.In(pick(r, time.UTC, time.FixedZone("IST", 19800), time.FixedZone("", -3600), time.FixedZone("LMT", -17762)))
}

func random[T any](r *rand.Rand) (v T) {
	fill(r, reflect.ValueOf(&v).Elem(), 5)
	return v
}

// fill leaves pointers, slices and maps nil once depth has run out.
func fill(r *rand.Rand, v reflect.Value, depth int) {
	switch t := v.Type(); {
	case foreign[t] != nil:
		v.Set(reflect.ValueOf(foreign[t](r)))
	case isTime(t):
		v.Set(reflect.ValueOf(instant(r)).Convert(t))
	case v.CanInt():
		v.SetInt(integer(r))
	case v.CanUint():
		v.SetUint(uint64(integer(r)))
	case v.CanFloat():
		v.SetFloat(float(r))
	case v.CanComplex():
		v.SetComplex(complex(float(r), float(r)))
	case t.Kind() == reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	case t.Kind() == reflect.String:
		v.SetString(text(r))
	case t.Kind() == reflect.Struct:
		fillAll(r, fields(v), depth)
	case t.Kind() == reflect.Array:
		fillAll(r, elements(v), depth)
	case depth == 0 || r.IntN(4) == 0:
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		fill(r, v.Elem(), depth-1)
	case t.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(t, r.IntN(3), 2))
		fillAll(r, elements(v), depth-1)
	case t.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range r.IntN(4) {
			entry := []reflect.Value{reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()}
			fillAll(r, entry, depth-1)
			v.SetMapIndex(entry[0], entry[1])
		}
	}
}

func fillAll(r *rand.Rand, values []reflect.Value, depth int) {
	for _, v := range values {
		fill(r, v, depth)
	}
}
