package shuffle

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"sort"
)

const (
	// Whatever carries parcels holds them by the thousand, so they are small.
	parcelSize   = 64 << 10
	parcelHeader = 16
	// Parcels that follow each other are joined into runs of up to this size.
	maxImportedRun = 8 << 20
)

var errDamagedParcel = errors.New("records were damaged on their way between tasks; a disk or the network is faulty")

// A Sender names a shuffle of one process among those of a job.
type Sender struct{ Stage, Task uint32 }

// A Parcel is a stretch of sorted records on its way to another process.
type Parcel struct {
	Sender
	sequence uint32
	frames   []byte
}

// Append appends the parcel's encoding to dst. Only the same build of a program can read it.
func (p Parcel) Append(dst []byte) []byte {
	start := len(dst)
	for _, field := range [...]uint32{0, p.Stage, p.Task, p.sequence} {
		dst = binary.LittleEndian.AppendUint32(dst, field)
	}
	dst = append(dst, p.frames...)
	binary.LittleEndian.PutUint32(dst[start:], crc32.ChecksumIEEE(dst[start+4:]))
	return dst
}

// ParseParcel is the inverse of Append. The parcel shares memory with data.
func ParseParcel(data []byte) (Parcel, error) {
	field := func(i int) uint32 { return binary.LittleEndian.Uint32(data[4*i:]) }
	if len(data) <= parcelHeader || field(0) != crc32.ChecksumIEEE(data[4:]) {
		return Parcel{}, errDamagedParcel
	}
	return Parcel{Sender{field(1), field(2)}, field(3), data[parcelHeader:]}, nil
}

// Export passes the records, in order, to send, which must not keep a parcel.
// The shuffle must be ready for Merge.
func (s *Shuffle) Export(ctx context.Context, from Sender, send func(Parcel) error) error {
	p := Parcel{Sender: from}
	m := s.Merge(ctx, Range{}, func(int64) {})
	for n := 0; (s.options.Top == 0 || n < s.options.Top) && m.Next(); n++ {
		if len(p.frames) >= parcelSize {
			if err := send(p); err != nil {
				return err
			}
			p.sequence, p.frames = p.sequence+1, p.frames[:0]
		}
		p.frames = append(p.frames, m.current.frame.whole(m.current.buf)...)
	}
	if m.Err() != nil || len(p.frames) == 0 {
		return m.Err()
	}
	return send(p)
}

// Divide passes on the share of p that each of the ranges Between(cuts) has, if it has one.
func (p Parcel) Divide(cuts []string, send func(index int, share Parcel) error) error {
	for rest := p.frames; len(rest) > 0; rest = rest[len(p.frames):] {
		first := frameAt(rest, 0).key(rest)
		index := sort.Search(len(cuts), func(i int) bool { return cuts[i] > first })
		if p.frames = rest; index < len(cuts) {
			p.frames = rest[:(&cursor{buf: rest, end: len(rest)}).find(cuts[index])]
		}
		if err := send(index, p); err != nil {
			return err
		}
	}
	return nil
}

// An Importer fills an empty shuffle with parcels, which may come in any order.
type Importer struct {
	shuffle *Shuffle
	writer  runWriter

	pending Parcel // the first of those not yet in a run, with the frames of all
	last    uint32 // the sequence of the last of them
	origins map[*run]Parcel
}

// NewImporter returns an importer for one goroutine.
func (s *Shuffle) NewImporter() *Importer {
	return &Importer{shuffle: s, writer: s.newRunWriter(), origins: map[*run]Parcel{}}
}

// Add copies the records of p.
func (im *Importer) Add(p Parcel) error {
	follows := len(im.pending.frames) > 0 && p.Sender == im.pending.Sender && p.sequence == im.last+1
	if !follows || len(im.pending.frames) >= min(maxImportedRun, im.shuffle.space.sortLimit) {
		if err := im.flush(); err != nil {
			return err
		}
		im.pending = Parcel{p.Sender, p.sequence, im.pending.frames[:0]}
	}
	im.pending.frames, im.last = append(im.pending.frames, p.frames...), p.sequence
	return nil
}

// Close puts the runs in the order in which they were sent, as equal keys rely on that.
func (im *Importer) Close() error {
	err := im.flush()
	slices.SortFunc(im.shuffle.runs, func(a, b *run) int {
		x, y := im.origins[a], im.origins[b]
		return cmp.Or(cmp.Compare(x.Task, y.Task), cmp.Compare(x.sequence, y.sequence))
	})
	return err
}

func (im *Importer) flush() error {
	frames := im.pending.frames
	if len(frames) == 0 {
		return nil
	}
	r, err := im.writer.write(int64(len(frames)), func() (err error) {
		for at := 0; at < len(frames) && err == nil; {
			end := frameAt(frames, at).end
			err, at = im.writer.add(frames[at:end]), end
		}
		return err
	})
	if err == nil {
		im.shuffle.add(r)
		im.origins[r] = Parcel{Sender: im.pending.Sender, sequence: im.pending.sequence}
	}
	return err
}
