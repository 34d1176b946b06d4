// Package compression is Hadoop's compression codecs: which library each class
// stands for, and how Hadoop frames its data. It knows nothing of SequenceFiles.
package compression

import (
	"errors"
	"fmt"
)

// The Java classes of the codecs.
const (
	Zlib   = javaPackage + "DefaultCodec"
	Gzip   = javaPackage + "GzipCodec"
	Bzip2  = javaPackage + "BZip2Codec"
	Snappy = javaPackage + "SnappyCodec"
	LZ4    = javaPackage + "Lz4Codec"
	Zstd   = javaPackage + "ZStandardCodec"

	javaPackage = "org.apache.hadoop.io.compress."
)

// MaxSize is the most bytes that one call of Decompress yields.
const MaxSize = 256 << 20

var errTooLarge = fmt.Errorf("it expands to more than the limit of %d MiB", MaxSize>>20)

var errSize = errors.New("its stated size is wrong")

// A Codec appends to dst the compressed or the plain form of all of src. It is safe for concurrent use.
type Codec struct {
	// Compress is nil if the codec can only be read.
	Compress func(dst, src []byte) ([]byte, error)
	// Decompress allocates for what src yields, and not for what it merely claims.
	Decompress func(dst, src []byte) ([]byte, error)
}

// ByClass returns the codec that a Java class implements.
func ByClass(class string) (Codec, error) {
	switch class {
	case Zlib, javaPackage + "DeflateCodec":
		return Codec{zlibStream.compress, zlibStream.decompress}, nil
	case Gzip:
		return Codec{gzipStream.compress, gzipStream.decompress}, nil
	case Bzip2:
		return Codec{nil, decompressBzip2}, nil
	case Snappy:
		return Codec{snappyFrames.compress, snappyFrames.decompress}, nil
	case LZ4:
		return Codec{lz4Frames.compress, lz4Frames.decompress}, nil
	case Zstd:
		return Codec{compressZstd, decompressZstd}, nil
	}
	return Codec{}, fmt.Errorf("the codec %.200q is not supported; use zlib, gzip, Snappy, LZ4, zstd or bzip2", class)
}
