package hadoop

import (
	"fmt"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
)

// A Pair is a record of a SequenceFile.
type Pair[K, V any] struct {
	Key   K
	Value V
}

// classes are the Writables of a file's keys and values.
type classes[K, V any] struct {
	key   *Writable[K]
	value *Writable[V]
}

// encode appends the key and the value to out. The key ends at out.Data[keyEnd].
func (c classes[K, V]) encode(out *dataio.Writer, p *Pair[K, V]) (keyEnd int, err error) {
	if c.key.Write(out, p.Key); out.Err() != nil {
		return 0, fmt.Errorf("cannot write the key as %s: %w", c.key.Class, out.Err())
	}
	keyEnd = len(out.Data)
	if c.value.Write(out, p.Value); out.Err() != nil {
		return 0, fmt.Errorf("cannot write the value as %s: %w", c.value.Class, out.Err())
	}
	return keyEnd, nil
}

// decode sets p from all of key and all of value, using in as scratch.
func (c classes[K, V]) decode(in *dataio.Reader, key, value string, p *Pair[K, V]) error {
	in.Reset(key)
	if p.Key = c.key.Read(in); in.Len() > 0 || in.Err() != nil {
		return misread("key", c.key.Class, in)
	}
	in.Reset(value)
	if p.Value = c.value.Read(in); in.Len() > 0 || in.Err() != nil {
		return misread("value", c.value.Class, in)
	}
	return nil
}

func misread(side, class string, in *dataio.Reader) error {
	in.Fail(fmt.Errorf("%d bytes are left over", in.Len()))
	return fmt.Errorf("cannot read the %s as %s: %w; the file is corrupt, or the Java class writes other fields", side, class, in.Err())
}

// record carries pairs inside a job.
func (c classes[K, V]) record() *codec.Record[Pair[K, V]] {
	return &codec.Record[Pair[K, V]]{
		Name: "Pair",
		Append: func(dst []byte, p *Pair[K, V]) ([]byte, error) {
			out := dataio.Writer{Data: dst}
			_, err := c.encode(&out, p)
			return out.Data, err
		},
		Decode: func(src string, p *Pair[K, V]) error {
			in := dataio.NewReader(src)
			*p = Pair[K, V]{c.key.Read(in), c.value.Read(in)}
			return in.Err()
		},
	}
}
