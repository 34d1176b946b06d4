package shuffle

import (
	"encoding/binary"
	"slices"
	"strings"
)

// A run is frames in key order, cut into blocks. Each block follows a header
// of its size and its checksum, and an empty header ends the run.
type run struct {
	extent       *extent
	size         int64 // up to the empty header
	largestBlock int
	first        block
	marks        []mark
}

// A block says where a block's frames lie and how to check them.
type block struct {
	offset         int64
	size, checksum uint32
}

// A mark is a block that a cursor can start from, and the start of its first record's group.
type mark struct {
	block
	group string
}

// startOf returns as much of a group as is kept to cut ranges by. That is as
// good a cut as all of it, since no group is a prefix of another.
func startOf(group string) string { return group[:min(len(group), 1<<10)] }

const (
	blockHeader  = 8
	minBlockSize = 256
	writeSize    = 256 << 10
)

func (r *run) indexBytes() (bytes int64) {
	const markSize = 32
	for _, m := range r.marks {
		bytes += markSize + int64(len(m.group))
	}
	return bytes
}

// thin drops every other mark.
func (r *run) thin() {
	kept := make([]mark, len(r.marks)/2)
	for i := range kept {
		kept[i] = r.marks[2*i+1]
	}
	r.marks = kept
}

// seek returns the last block known to start before key, or the first block.
func (r *run) seek(key string) block {
	i, _ := slices.BinarySearchFunc(r.marks, startOf(key), func(m mark, key string) int { return strings.Compare(m.group, key) })
	if i == 0 {
		return r.first
	}
	return r.marks[i-1].block
}

// A runWriter writes one run after another.
type runWriter struct {
	shuffle *Shuffle
	id      int

	run        *run
	blockSize  int
	buf        []byte // what the extent does not have yet
	written    int64
	open       int // where the open block's frames start in buf
	blocks     int
	records    int64
	markStride int
}

func (s *Shuffle) newRunWriter() runWriter {
	return runWriter{shuffle: s, id: int(s.writers.Add(1))}
}

// write makes a run of the frames that fill adds, which are at least one and take at most size bytes.
func (w *runWriter) write(size int64, fill func() error) (*run, error) {
	// A small run has small blocks, so that even it can be cut into ranges.
	w.blockSize = int(min(max(size/64, minBlockSize), int64(w.shuffle.space.blockSize))) - blockHeader
	headers := 2*size/int64(w.blockSize) + 2 // two blocks in a row hold more than one block's size
	extent, err := w.shuffle.allocate(size+headers*blockHeader, w.id)
	if err != nil {
		return nil, err
	}
	w.shuffle.mu.Lock()
	w.markStride = w.shuffle.markStride
	w.shuffle.mu.Unlock()
	w.run, w.written, w.blocks, w.records = &run{extent: extent}, 0, 0, 0
	w.buf, w.open = append(w.buf[:0], make([]byte, blockHeader)...), blockHeader

	if err = fill(); err == nil {
		w.endBlock()
		w.run.size = w.written + int64(len(w.buf)-blockHeader)
		err = extent.writeAt(w.buf, w.written)
	}
	if err != nil {
		extent.free()
		return nil, err
	}
	if extent.file != nil {
		w.shuffle.spilled.Add(w.records)
	}
	return w.run, nil
}

func (w *runWriter) add(frame []byte) error {
	if len(w.buf)-w.open+len(frame) > w.blockSize && len(w.buf) > w.open {
		if err := w.nextBlock(); err != nil {
			return err
		}
	}
	w.buf = append(w.buf, frame...)
	w.records++
	return nil
}

func (w *runWriter) nextBlock() error {
	w.endBlock()
	if len(w.buf) < min(writeSize, 16*w.blockSize) {
		return nil
	}
	whole := w.buf[:len(w.buf)-blockHeader]
	err := w.run.extent.writeAt(whole, w.written)
	w.written += int64(len(whole))
	w.buf, w.open = w.buf[:blockHeader], blockHeader
	return err
}

// endBlock fills in the header of the open block, and leaves an empty one after it.
func (w *runWriter) endBlock() {
	frames := w.buf[w.open:]
	b := block{w.written + int64(w.open), uint32(len(frames)), w.run.extent.checksum(frames)}
	binary.LittleEndian.PutUint32(w.buf[w.open-blockHeader:], b.size)
	binary.LittleEndian.PutUint32(w.buf[w.open-blockHeader+4:], b.checksum)

	w.run.largestBlock = max(w.run.largestBlock, len(frames))
	if w.blocks == 0 {
		w.run.first = b
	}
	if w.blocks++; w.blocks%w.markStride == 0 {
		w.run.marks = append(w.run.marks, mark{b, strings.Clone(startOf(frameAt(frames, 0).record(frames).Group()))})
	}
	w.buf = append(w.buf, make([]byte, blockHeader)...)
	w.open = len(w.buf)
}
