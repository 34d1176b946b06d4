package codec

import (
	"bytes"
	"encoding/gob"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tinylib/msgp/msgp"

	"github.com/reducegen/reducegen/runtime/codec"
)

// samples is enough distinct records that the processor cannot learn their branches.
const samples = 1 << 14

func BenchmarkClick(b *testing.B)    { compare(b, ClickRecord, sample(click)) }
func BenchmarkOrder(b *testing.B)    { compare(b, OrderRecord, sample(order)) }
func BenchmarkClickKey(b *testing.B) { keyed(b, ClickByUser, sample(click)) }
func BenchmarkWordKey(b *testing.B)  { keyed(b, WordByText, sample(word)) }

func sample[T any](next func(*rand.Rand) T) []T {
	r := rand.New(rand.NewPCG(1, 2))
	records := make([]T, samples)
	for i := range records {
		records[i] = next(r)
	}
	return records
}

func text(r *rand.Rand, least, most int) string {
	s := make([]byte, least+r.IntN(most-least+1))
	for i := range s {
		s[i] = 'a' + byte(r.IntN(26))
	}
	return string(s)
}

func instant(r *rand.Rand) time.Time { return time.UnixMilli(1.7e12 + r.Int64N(1e10)).UTC() }

func word(r *rand.Rand) Word { return Word{Text: text(r, 2, 12), Count: 1} }

func click(r *rand.Rand) Click {
	return Click{User: text(r, 6, 10), At: instant(r), URL: text(r, 10, 40), Bytes: r.Int64N(100_000)}
}

func order(r *rand.Rand) Order {
	o := Order{ID: r.Int64N(1e9), Customer: text(r, 6, 20), Placed: instant(r), Paid: r.IntN(2) == 0}
	if r.IntN(4) == 0 {
		o.Discount = new(r.Float64())
	}
	for range 1 + r.IntN(5) {
		o.Lines = append(o.Lines, Line{SKU: text(r, 8, 8), Quantity: r.Int32N(10), Cents: r.Int64N(50_000)})
	}
	return o
}

// each times do on every sample in turn.
func each(b *testing.B, name string, do func(i int) error) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		for i := range b.N {
			if err := do(i % samples); err != nil {
				b.Fatal(err)
			}
		}
	})
}

type msgpRecord[T any] interface {
	*T
	msgp.Marshaler
	msgp.Unmarshaler
}

// compare decodes into a zero record, as a job must: user code may keep the last one.
func compare[T any, P msgpRecord[T]](b *testing.B, rec *codec.Record[T], records []T) {
	ours, theirs := make([]string, samples), make([][]byte, samples)
	var v, zero T
	for i := range records {
		data, err := rec.Marshal(records[i])
		require.NoError(b, err)
		ours[i] = string(data)
		require.NoError(b, rec.Decode(ours[i], &v))
		require.Equal(b, records[i], v)
		theirs[i], err = P(&records[i]).MarshalMsg(nil)
		require.NoError(b, err)
	}
	buf := make([]byte, 0, 4096)
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	each(b, "encode/reducegen", func(i int) error { _, err := rec.Append(buf, &records[i]); return err })
	each(b, "encode/msgp", func(i int) error { _, err := P(&records[i]).MarshalMsg(buf); return err })
	each(b, "encode/gob", func(i int) error { stream.Reset(); return encoder.Encode(&records[i]) })

	each(b, "decode/reducegen", func(i int) error { v = zero; return rec.Decode(ours[i], &v) })
	each(b, "decode/reducegen-copy", func(i int) error { v = zero; return rec.Decode(string([]byte(ours[i])), &v) })
	each(b, "decode/msgp", func(i int) error { v = zero; _, err := P(&v).UnmarshalMsg(theirs[i]); return err })
	gobs := gobStream(b, records)
	var decoder *gob.Decoder
	each(b, "decode/gob", func(i int) error {
		if v = zero; i == 0 {
			decoder = gob.NewDecoder(bytes.NewReader(gobs))
		}
		return decoder.Decode(&v)
	})
}

// gobStream is gob at its fastest: the type is described once for all the records.
func gobStream[T any](b *testing.B, records []T) []byte {
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	for i := range records {
		require.NoError(b, encoder.Encode(&records[i]))
	}
	return stream.Bytes()
}

func keyed[K, T any](b *testing.B, key *codec.Key[K, T], records []T) {
	keys, values := make([]string, samples), make([]string, samples)
	var v T
	for i := range records {
		k, value, err := key.Marshal(records[i])
		require.NoError(b, err)
		keys[i], values[i] = string(k), string(value)
		require.NoError(b, key.Decode(keys[i], values[i], &v))
		require.Equal(b, records[i], v)
	}
	buf := make([]byte, 0, 4096)
	each(b, "key", func(i int) error { buf, _ = key.AppendKey(buf[:0], &records[i]); return nil })
	each(b, "value", func(i int) error { _, err := key.AppendValue(buf[:0], &records[i]); return err })
	each(b, "decode", func(i int) error { return key.Decode(keys[i], values[i], &v) })
}
