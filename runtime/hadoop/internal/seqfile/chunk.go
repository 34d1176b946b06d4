package seqfile

import (
	"errors"
	"fmt"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// sections is how many a block has.
const sections = 4

// A Chunk is a run of whole records or blocks, as they lie in the file.
type Chunk struct {
	data   string
	offset int64
	blocks bool
	codec  compression.Codec

	pos     int // in data, of the record or block that Each has reached
	inBlock int // which record of that block, from 1
}

// Size is how many bytes of the file the chunk covers.
func (c *Chunk) Size() int64 { return int64(len(c.data)) }

// Place names the record that Each has reached.
func (c *Chunk) Place() string {
	place := fmt.Sprintf("offset %d", c.offset+int64(c.pos))
	if c.inBlock > 0 {
		place += fmt.Sprintf(", record %d of the block", c.inBlock)
	}
	return place
}

// Each yields the plain bytes of each key and value, which stay valid. Its errors leave the place to Place.
func (c *Chunk) Each(yield func(key, value string) error) error {
	if c.blocks {
		return c.eachBlock(yield)
	}
	var plain []byte
	for c.pos = 0; c.pos < len(c.data); {
		size, keySize := recordSizes(c.data[c.pos:])
		if size == syncLength {
			c.pos += syncSize
			continue
		}
		record := c.data[c.pos+recordPrefix:][:size]
		key, value := record[:keySize], record[keySize:]
		if c.codec.Decompress != nil {
			var err error
			if plain, err = c.codec.Decompress(plain[:0], raw.Bytes(value)); err != nil {
				return fmt.Errorf("cannot decompress the value: %w", err)
			}
			value = string(plain)
		}
		if err := yield(key, value); err != nil {
			return err
		}
		c.pos += recordPrefix + len(record)
	}
	return nil
}

func (c *Chunk) eachBlock(yield func(key, value string) error) error {
	for in := dataio.NewReader(c.data); in.Len() > 0; {
		c.pos, c.inBlock = len(c.data)-in.Len(), 0
		in.Raw(syncSize)
		count := int(in.VInt())
		var keys, values column
		if err := keys.load(in, c.codec, count); err != nil {
			return fmt.Errorf("cannot read the keys of the block: %w", err)
		}
		if err := values.load(in, c.codec, count); err != nil {
			return fmt.Errorf("cannot read the values of the block: %w", err)
		}
		for i := range count {
			c.inBlock = i + 1
			if err := yield(keys.next(), values.next()); err != nil {
				return err
			}
		}
	}
	return nil
}

// A column is the keys or the values of a block.
type column struct {
	lengths dataio.Reader
	data    string
}

var errLengths = errors.New("their lengths do not add up, so the file is corrupt")

// load reads two sections, and checks that they hold count items.
func (c *column) load(in *dataio.Reader, codec compression.Codec, count int) error {
	lengths, err := codec.Decompress(make([]byte, 0, min(max(count, 0), trustedSize)+1), raw.Bytes(in.Text()))
	if err != nil {
		return err
	}
	c.lengths.Reset(raw.String(lengths))
	total, ok := sum(c.lengths, count)
	if !ok {
		return errLengths
	}
	// The spare byte lets a stream find its end without growing.
	data, err := codec.Decompress(make([]byte, 0, min(total, trustedSize)+1), raw.Bytes(in.Text()))
	if err == nil && int64(len(data)) != total {
		return errLengths
	}
	c.data = raw.String(data)
	return err
}

// sum adds up the lengths, and reports whether there are exactly count sound ones.
func sum(lengths dataio.Reader, count int) (total int64, ok bool) {
	for ; lengths.Len() > 0; count-- {
		length := lengths.VInt()
		if length < 0 {
			return 0, false
		}
		total += int64(length)
	}
	return total, count == 0 && lengths.Err() == nil
}

func (c *column) next() (item string) {
	n := c.lengths.VLong()
	item, c.data = c.data[:n], c.data[n:]
	return item
}
