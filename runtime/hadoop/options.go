package hadoop

import (
	"maps"

	"github.com/reducegen/reducegen/runtime/hadoop/internal/compression"
	"github.com/reducegen/reducegen/runtime/hadoop/internal/seqfile"
	"github.com/reducegen/reducegen/runtime/internal/commit"
)

// A Codec is a compression codec, by the name of its Java class.
type Codec string

// The codecs. Zlib is Hadoop's DefaultCodec. To read Zstd, Hadoop needs its native library.
const (
	Zlib   Codec = compression.Zlib
	Gzip   Codec = compression.Gzip
	Snappy Codec = compression.Snappy
	LZ4    Codec = compression.LZ4
	Zstd   Codec = compression.Zstd
	Bzip2  Codec = compression.Bzip2 // for reading only
)

// An Option changes what [Output] writes.
type Option func(*settings)

type settings struct {
	header      seqfile.Header
	target      commit.Target
	partitioned bool
	parts       int
}

// CompressBlocks compresses keys and values in blocks of many records, which is nearly always the better way.
func CompressBlocks(codec Codec) Option {
	return func(s *settings) { s.header.Codec, s.header.Blocks = string(codec), true }
}

// CompressRecords compresses each value alone, and no key.
func CompressRecords(codec Codec) Option {
	return func(s *settings) { s.header.Codec, s.header.Blocks = string(codec), false }
}

// Metadata puts pairs of text in the header of each part.
func Metadata(pairs map[string]string) Option {
	return func(s *settings) { s.header.Metadata = maps.Clone(pairs) }
}

// HashPartition writes exactly that many parts, with each key in the part that
// Hadoop's HashPartitioner chooses. Within a part, records keep the job's order.
func HashPartition(parts int) Option {
	return func(s *settings) { s.partitioned, s.parts = true, parts }
}

// Replace swaps an existing result for the new one, unless the new one has no records.
func Replace() Option { return func(s *settings) { s.target.Mode = commit.Replace } }

// AllowEmpty lets [Replace] go ahead with a result that has no records.
func AllowEmpty() Option { return func(s *settings) { s.target.AllowEmpty = true } }

// Append adds parts to an existing result of the same classes.
func Append() Option { return func(s *settings) { s.target.Mode = commit.Append } }
