package seqfile

import (
	"encoding/binary"
	"fmt"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
)

// A Batch collects records for a Writer. With block compression it becomes one block.
type Batch struct {
	writer *Writer
	count  int
	stored dataio.Writer // what goes to the file: a sync, then records or the rest of a block

	keyLengths, keys, valueLengths, values dataio.Writer
	compressed                             []byte
}

// NewBatch returns an empty batch.
func (w *Writer) NewBatch() *Batch {
	return &Batch{writer: w, stored: dataio.Writer{Data: []byte(w.sync)}}
}

// Add adds a record, and returns how many bytes the batch holds.
func (b *Batch) Add(key, value []byte) (size int, err error) {
	if size := len(key) + len(value); size > maxRecordSize {
		return 0, fmt.Errorf("a record of %d bytes is over the limit of %d MiB for a SequenceFile", size, maxRecordSize>>20)
	}
	b.count++
	if !b.writer.blocks {
		return b.addRecord(key, value)
	}
	b.keyLengths.VLong(int64(len(key)))
	b.keys.Data = append(b.keys.Data, key...)
	b.valueLengths.VLong(int64(len(value)))
	b.values.Data = append(b.values.Data, value...)
	return 2*b.count + len(b.keys.Data) + len(b.values.Data), nil
}

// maxRecordSize leaves room under maxSize for the rest of a block, and for data that compression enlarges.
const maxRecordSize = maxSize - 4<<20

func (b *Batch) addRecord(key, value []byte) (size int, err error) {
	if compress := b.writer.codec.Compress; compress != nil {
		if b.compressed, err = compress(b.compressed[:0], value); err != nil {
			return 0, err
		}
		value = b.compressed
	}
	data := binary.BigEndian.AppendUint64(b.stored.Data, uint64(len(key)+len(value))<<32|uint64(len(key)))
	b.stored.Data = append(append(data, key...), value...)
	return len(b.stored.Data), nil
}

// Seal compresses the block, if there is one. No Add may follow until Flush.
func (b *Batch) Seal() (err error) {
	if !b.writer.blocks || b.count == 0 {
		return nil
	}
	b.stored.VLong(int64(b.count))
	for _, section := range [sections]*dataio.Writer{&b.keyLengths, &b.keys, &b.valueLengths, &b.values} {
		if b.compressed, err = b.writer.codec.Compress(b.compressed[:0], section.Data); err != nil {
			return err
		}
		b.stored.VLong(int64(len(b.compressed)))
		b.stored.Data = append(b.stored.Data, b.compressed...)
		section.Data = section.Data[:0]
	}
	return nil
}

// Flush writes what was sealed and empties the batch. A writer's batches are flushed one at a time.
func (b *Batch) Flush() (written int, err error) {
	if b.count == 0 {
		return 0, nil
	}
	b.writer.records += int64(b.count)
	written, err = b.writer.write(b.stored.Data)
	b.count, b.stored.Data = 0, b.stored.Data[:syncSize]
	return written, err
}
