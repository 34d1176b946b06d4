package hadoop

import (
	"errors"
	"fmt"
	"io"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/seqfile"
	"github.com/reducegen/reducegen/runtime/internal/plan"
)

// A reader hands out the chunks of one split.
type reader[K, V any] struct {
	classes[K, V]
	*file
}

func (r reader[K, V]) Next() (plan.Piece[Pair[K, V]], error) {
	chunk, err := r.chunks.Next()
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	} else if err != nil {
		return nil, r.wrap(err)
	}
	return piece[K, V]{r.classes, r.name, chunk}, nil
}

type piece[K, V any] struct {
	classes[K, V]
	name  string
	chunk *seqfile.Chunk
}

func (p piece[K, V]) Size() int64 { return p.chunk.Size() }

func (p piece[K, V]) Place() string { return p.name + ": " + p.chunk.Place() }

// Each rejects a record whose framing is sound but whose bytes are not its class's.
// Broken framing is an error, as it could hide any number of records.
func (p piece[K, V]) Each(yield func(*Pair[K, V]) error, reject func(string, error) error) (yielded int, err error) {
	var in dataio.Reader
	var pair Pair[K, V]
	err = p.chunk.Each(func(key, value string) error {
		if err := p.decode(&in, key, value, &pair); err != nil {
			return reject(fmt.Sprintf("%x\t%x", key, value), err)
		}
		yielded++
		return yield(&pair)
	})
	return yielded, err
}
