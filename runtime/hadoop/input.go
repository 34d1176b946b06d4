package hadoop

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// Input reads the SequenceFiles that pattern names: a file, a directory or a
// glob. Of a MapFile it reads the data. A file of other classes is refused
// before any record is read, and even a single file is read in parallel.
func Input[K, V any](key *Writable[K], value *Writable[V], pattern string) reduce.Stream[Pair[K, V]] {
	return reduce.Stream[Pair[K, V]](plan.From(source[K, V]{classes[K, V]{key, value}, pattern}))
}

type source[K, V any] struct {
	classes[K, V]
	pattern string
}

func (s source[K, V]) String() string { return s.pattern }

func (source[K, V]) Local() bool { return false }

// Splits cuts files anywhere, as a reader finds its own way to the next sync mark.
func (s source[K, V]) Splits(ctx context.Context, size int64) (splits []plan.Split, err error) {
	files, err := list(ctx, s.pattern)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if err := s.checkFile(ctx, file.Name); err != nil {
			return nil, err
		}
		step := cmp.Or(size, file.Size)
		for offset := int64(0); offset < file.Size; offset += step {
			splits = append(splits, plan.Split{Name: file.Name, Offset: offset, Length: min(step, file.Size-offset)})
		}
	}
	return splits, nil
}

func (s source[K, V]) Open(ctx context.Context, split plan.Split) (plan.Reader[Pair[K, V]], error) {
	file, err := s.open(ctx, split.Name)
	if err != nil {
		return nil, err
	}
	if err := file.chunks.Restrict(split.Offset, split.Offset+split.Length); err != nil {
		return nil, errors.Join(file.wrap(err), file.Close())
	}
	return reader[K, V]{s.classes, file}, nil
}

// open opens a file, unless it holds other classes.
func (c classes[K, V]) open(ctx context.Context, name string) (*file, error) {
	file, err := openFile(ctx, name)
	if err != nil {
		return nil, err
	}
	if h := file.chunks.Header; h.KeyClass != c.key.Class || h.ValueClass != c.value.Class {
		err := fmt.Errorf("its keys and values are %.200q and %.200q, but the job's are %q and %q; name the Writables that match the file",
			h.KeyClass, h.ValueClass, c.key.Class, c.value.Class)
		return nil, errors.Join(file.wrap(err), file.Close())
	}
	return file, nil
}

func (c classes[K, V]) checkFile(ctx context.Context, name string) error {
	file, err := c.open(ctx, name)
	if err != nil {
		return err
	}
	return file.Close()
}
