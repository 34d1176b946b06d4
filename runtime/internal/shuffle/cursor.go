package shuffle

import (
	"context"
	"encoding/binary"
	"errors"
)

var errDamaged = errors.New("spill: a block does not match its checksum; the disk or the memory is faulty")

// A cursor reads the records of one run that fall in one range.
type cursor struct {
	buf   []byte // the current block and the next one's header, which serves as slack
	frame frame  // the current record
	end   int    // where the last frame in range ends

	run      *run
	next     block
	lastSafe int64 // blocks before this offset hold nothing past the range
}

func newCursor(r *run, keys Range) cursor {
	c := cursor{run: r, next: r.seek(keys.From), lastSafe: r.size}
	if keys.To != "" {
		c.lastSafe = r.seek(keys.To).offset
	}
	return c
}

// load reads the next block, if there is one, and returns whether it starts in range.
// The block is new memory: its records may be kept for ever.
func (c *cursor) load(m *Merger) (bool, error) {
	b := c.next
	if b.offset > c.run.size {
		return false, nil
	}
	if m.ctx.Err() != nil {
		return false, context.Cause(m.ctx)
	}
	if b.size == 0 || int(b.size) > c.run.largestBlock || b.offset+int64(b.size) > c.run.size {
		return false, errDamaged
	}
	buf, err := c.run.extent.read(b.offset, int(b.size+blockHeader))
	if err != nil {
		return false, err
	}
	if c.run.extent.checksum(buf[:b.size]) != b.checksum {
		return false, errDamaged
	}
	header := buf[b.size:]
	c.next = block{b.offset + int64(len(buf)), binary.LittleEndian.Uint32(header), binary.LittleEndian.Uint32(header[4:])}
	c.buf, c.frame, c.end = buf, frame{}, int(b.size)
	if b.offset >= c.lastSafe {
		if c.end = c.find(m.keys.To); c.end < int(b.size) {
			c.next.offset = c.run.size + 1
		}
	}
	m.progress(int64(c.end))
	return c.end > 0, nil
}

// find returns where the block's first frame with at least key starts, or its end.
func (c *cursor) find(key string) int {
	at := 0
	for at < c.end {
		f := frameAt(c.buf, at)
		if f.key(c.buf) >= key {
			break
		}
		at = f.end
	}
	return at
}

// start moves to the first record in range, and returns whether there is one.
func (c *cursor) start(m *Merger) (bool, error) {
	for {
		if ok, err := c.load(m); !ok {
			return false, err
		}
		at := c.find(m.keys.From)
		m.progress(-int64(at))
		if at < c.end {
			c.frame = frameAt(c.buf, at)
			return true, nil
		}
	}
}
