// Package laws checks generated codecs against a slow model that is built on
// reflection, and so shares no code with the generator.
package laws

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/codec"
)

const samples = 60

// Record checks that random records come back equal, into a value that has been
// used, and that damaged bytes cause no panic.
func Record[T any](t *testing.T, rec *codec.Record[T]) {
	t.Helper()
	r := rand.New(rand.NewPCG(1, 2))
	var got T
	for range samples {
		want := random[T](r)
		data, err := rec.Marshal(want)
		require.NoError(t, err)
		require.NoError(t, rec.Decode(string(data), &got), rec.Name)
		require.Equal(t, describe(&want), describe(&got), rec.Name)

		again, err := rec.Append([]byte("before"), &got)
		require.NoError(t, err)
		require.Equal(t, "before"+string(data), string(again), "%s: equal records have equal bytes", rec.Name)

		require.ErrorIs(t, rec.Decode(string(data)+"x", &got), codec.ErrCorrupt)
		for range min(len(data), 10) {
			require.ErrorIs(t, rec.Decode(string(data[:r.IntN(len(data))]), &got), codec.ErrCorrupt)
			if err := rec.Decode(damage(r, data), &got); err != nil {
				require.ErrorIs(t, err, codec.ErrCorrupt)
			}
		}
	}
}

func damage(r *rand.Rand, data []byte) string {
	data = bytes.Clone(data)
	data[r.IntN(len(data))] = pick(r, 0, 1, 2, 0x7f, 0x80, 0xfb, 0xff, byte(r.Uint32()))
	return string(data)
}

// Key checks that random records come back equal from a key and its value, and
// that their keys compare as the fields do, which are listed as in the directive.
func Key[K, T any](t *testing.T, key *codec.Key[K, T], group, order string) {
	t.Helper()
	r := rand.New(rand.NewPCG(3, 4))
	records, keys := make([]T, samples), make([][]byte, samples)
	var got T
	for i := range records {
		records[i] = random[T](r)
		k, value, err := key.Marshal(records[i])
		require.NoError(t, err)
		require.NoError(t, key.Decode(string(k)+"\x00\x01\xff and more"[:i%12], string(value), &got), key.Name)
		require.Equal(t, describe(&records[i]), describe(&got), key.Name)
		require.ErrorIs(t, key.Decode(string(k[:r.IntN(len(k))]), string(value), &got), codec.ErrCorrupt)
		_ = key.Decode(damage(r, k), string(value), &got)

		_, groupEnd := key.AppendKey(nil, &records[i])
		require.Equal(t, groupEnd, key.GroupLen(string(k)), key.Name)
		require.Equal(t, k[:groupEnd], key.AppendGroup(nil, key.Group(&records[i])), key.Name)
		keys[i] = k
	}
	for i := range records {
		lower, upper := key.Bounds(key.Group(&records[i]))
		for j := range records {
			a, b := reflect.ValueOf(&records[i]).Elem(), reflect.ValueOf(&records[j]).Elem()
			groups := compareFields(a, b, group)
			whole := cmp.Or(groups, compareFields(a, b, order))
			within := bytes.Compare(keys[j], lower) >= 0 && (upper == nil || bytes.Compare(keys[j], upper) < 0)
			if key.CompareGroups(keys[i], keys[j]) != groups || key.Compare(keys[i], keys[j]) != whole ||
				within != (groups == 0) || whole != 0 && bytes.HasPrefix(keys[i], keys[j]) {
				t.Fatalf("%s: want groups to compare %d and keys %d:\n%x %s\n%x %s",
					key.Name, groups, whole, keys[i], describe(&records[i]), keys[j], describe(&records[j]))
			}
		}
	}
}

func compareFields(a, b reflect.Value, list string) int {
	for field := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		path, descending := strings.CutPrefix(field, "-")
		if c := compare(follow(a, path), follow(b, path)); c != 0 && descending {
			return -c
		} else if c != 0 {
			return c
		}
	}
	return 0
}

// follow returns the field at path, or the zero Value if it or a pointer on the way is absent.
func follow(v reflect.Value, path string) reflect.Value {
	for name := range strings.SplitSeq(path, ".") {
		if v = reflect.Indirect(v); !v.IsValid() {
			return v
		}
		v = open(v.FieldByName(name))
	}
	if v.Kind() == reflect.Pointer && v.IsNil() || isNull(v.Type()) && !v.Field(1).Bool() {
		return reflect.Value{}
	}
	return v
}
