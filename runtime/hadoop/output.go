package hadoop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/seqfile"
	"github.com/reducegen/reducegen/runtime/internal/commit"
	"github.com/reducegen/reducegen/runtime/internal/disk"
	"github.com/reducegen/reducegen/runtime/internal/plan"
	"github.com/reducegen/reducegen/runtime/reduce"
)

// maxParts is how many parts have names of one length, so that Hadoop lists them in order.
const maxParts = 100_000

// Output writes a directory as SequenceFileOutputFormat does: part-r-00000 and
// so on, and _SUCCESS. The directory appears whole or not at all. Unless options
// say otherwise, it must not exist and nothing is compressed.
func Output[K, V any](key *Writable[K], value *Writable[V], dir string, opts ...Option) reduce.Output[Pair[K, V]] {
	o := &output[K, V]{classes: classes[K, V]{key, value}}
	o.header.KeyClass, o.header.ValueClass, o.target.Path = key.Class, value.Class, dir
	for _, opt := range opts {
		opt(&o.settings)
	}
	o.Committer = commit.New(o.target)
	return o
}

type output[K, V any] struct {
	*commit.Committer
	classes[K, V]
	settings
}

func (o *output[K, V]) Check(ctx context.Context, _ bool) (reduce.Terms, error) {
	if err := cmp.Or(o.checkSettings(), o.checkExisting(ctx)); err != nil {
		return reduce.Terms{}, fmt.Errorf("output %q: %w", o.target.Path, err)
	}
	token, err := o.Begin(ctx)
	return reduce.Terms{Token: token, Parallel: true, Remote: true}, err
}

func (o *output[K, V]) checkSettings() error {
	switch {
	case o.target.Path == "-":
		return errors.New("SequenceFiles cannot go to standard output; name a directory")
	case !o.partitioned:
	case o.parts < 1 || o.parts > maxParts:
		return fmt.Errorf("HashPartition takes 1 to %d parts, not %d", maxParts, o.parts)
	case o.target.Mode == commit.Append:
		return errors.New("appended parts would not have the numbers that HashPartition gives them; choose replace")
	case o.key.Hash == nil:
		return fmt.Errorf("HashPartition needs the Hash of %s, which is not set", o.key.Class)
	}
	return o.header.Check()
}

// checkExisting keeps Append from making a directory that no one job can read.
func (o *output[K, V]) checkExisting(ctx context.Context) error {
	if o.target.Mode != commit.Append {
		return nil
	}
	// Begin says best what is wrong with a directory that is not a job's result.
	if _, err := disk.For(ctx).Stat(filepath.Join(o.target.Path, "_SUCCESS")); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	_, err := source[K, V]{o.classes, o.target.Path}.Splits(ctx, 0)
	return err
}

func (o *output[K, V]) Open(ctx context.Context, token []byte, _, _ int) (reduce.Writer[Pair[K, V]], error) {
	attempt := commit.NewAttempt(ctx, token)
	file, err := seqfile.NewWriter(attempt.File("", ""), o.header.WithNewMarker())
	if err != nil {
		_, _ = attempt.Close(0) // lets go of the file, and repeats err
		return nil, err
	}
	return plan.NewBufferedWriter(
		func() plan.Buffer[Pair[K, V]] { return &buffer[K, V]{Batch: file.NewBatch(), classes: o.classes} },
		func() ([]byte, error) { return attempt.Close(file.Records()) },
	), nil
}

func (o *output[K, V]) Partition() *reduce.Partition[Pair[K, V]] {
	if !o.partitioned {
		return nil
	}
	return &reduce.Partition[Pair[K, V]]{
		Parts:  o.parts,
		Of:     func(p Pair[K, V]) int { return int(o.key.Hash(p.Key)&math.MaxInt32) % o.parts },
		Record: o.record(),
	}
}

// A buffer encodes records into a batch, on whichever goroutine made them.
type buffer[K, V any] struct {
	*seqfile.Batch
	classes[K, V]
	scratch dataio.Writer
}

func (b *buffer[K, V]) Add(p *Pair[K, V]) (size int, err error) {
	b.scratch.Reset()
	keyEnd, err := b.encode(&b.scratch, p)
	if err != nil {
		return 0, err
	}
	return b.Batch.Add(b.scratch.Data[:keyEnd], b.scratch.Data[keyEnd:])
}
