package hadoop

import (
	"cmp"
	"math"

	"github.com/reducegen/reducegen/runtime/hadoop/dataio"
	"github.com/reducegen/reducegen/runtime/internal/raw"
)

// A Writable stores a T as a Java class does. This package has the standard
// ones, //reducegen:writable generates one for a struct, and any other can be
// written by hand.
type Writable[T any] struct {
	// Class is the name of the Java class, such as "org.apache.hadoop.io.Text".
	Class string
	// Write is the class's write method.
	Write func(out *dataio.Writer, v T)
	// Read is its readFields.
	Read func(in *dataio.Reader) T
	// Compare is its raw comparator. It orders the next stored value of a and that of b, and moves past both.
	Compare func(a, b *dataio.Reader) int
	// Hash is its hashCode, which [HashPartition] needs of a key.
	Hash func(v T) int32
}

// The standard Writables. Each is the class of that name in org.apache.hadoop.io.
var (
	// Boolean is BooleanWritable.
	Boolean = &Writable[bool]{
		Class:   ioPackage + "BooleanWritable",
		Write:   (*dataio.Writer).Boolean,
		Read:    (*dataio.Reader).Boolean,
		Compare: func(a, b *dataio.Reader) int { return int(hashBoolean(b.Boolean()) - hashBoolean(a.Boolean())) },
		Hash:    hashBoolean,
	}
	// Byte is ByteWritable.
	Byte = integer("ByteWritable", (*dataio.Writer).Byte, (*dataio.Reader).Byte)
	// Short is ShortWritable.
	Short = integer("ShortWritable", (*dataio.Writer).Short, (*dataio.Reader).Short)
	// Int is IntWritable.
	Int = integer("IntWritable", (*dataio.Writer).Int, (*dataio.Reader).Int)
	// Long is LongWritable.
	Long = integer("LongWritable", (*dataio.Writer).Long, (*dataio.Reader).Long)
	// VInt is VIntWritable.
	VInt = integer("VIntWritable", (*dataio.Writer).VInt, (*dataio.Reader).VInt)
	// VLong is VLongWritable.
	VLong = integer("VLongWritable", (*dataio.Writer).VLong, (*dataio.Reader).VLong)
	// Float is FloatWritable. As in Java, -0 comes before +0 and NaN comes last.
	Float = &Writable[float32]{
		Class:   ioPackage + "FloatWritable",
		Write:   (*dataio.Writer).Float,
		Read:    (*dataio.Reader).Float,
		Compare: func(a, b *dataio.Reader) int { return compareFloats(float64(a.Float()), float64(b.Float())) },
		Hash:    dataio.FloatBits,
	}
	// Double is DoubleWritable, in the same order as Float.
	Double = &Writable[float64]{
		Class:   ioPackage + "DoubleWritable",
		Write:   (*dataio.Writer).Double,
		Read:    (*dataio.Reader).Double,
		Compare: func(a, b *dataio.Reader) int { return compareFloats(a.Double(), b.Double()) },
		Hash:    func(v float64) int32 { return int32(dataio.DoubleBits(v)) },
	}
	// Text is Text. Bytes that are not UTF-8 pass through unchanged.
	Text = &Writable[string]{
		Class:   ioPackage + "Text",
		Write:   (*dataio.Writer).Text,
		Read:    (*dataio.Reader).Text,
		Compare: func(a, b *dataio.Reader) int { return cmp.Compare(a.Text(), b.Text()) },
		Hash:    func(v string) int32 { return hashBytes(raw.Bytes(v)) },
	}
	// Bytes is BytesWritable.
	Bytes = &Writable[[]byte]{
		Class:   ioPackage + "BytesWritable",
		Write:   (*dataio.Writer).Bytes,
		Read:    (*dataio.Reader).Bytes,
		Compare: func(a, b *dataio.Reader) int { return cmp.Compare(a.Raw(a.Count()), b.Raw(b.Count())) },
		Hash:    hashBytes,
	}
	// Null is NullWritable, which takes no bytes.
	Null = &Writable[struct{}]{
		Class:   ioPackage + "NullWritable",
		Write:   func(*dataio.Writer, struct{}) {},
		Read:    func(*dataio.Reader) struct{} { return struct{}{} },
		Compare: func(_, _ *dataio.Reader) int { return 0 },
		Hash:    func(struct{}) int32 { return 0 },
	}
)

const ioPackage = "org.apache.hadoop.io."

func integer[T int8 | int16 | int32 | int64](name string, write func(*dataio.Writer, T), read func(*dataio.Reader) T) *Writable[T] {
	return &Writable[T]{
		Class:   ioPackage + name,
		Write:   write,
		Read:    read,
		Compare: func(a, b *dataio.Reader) int { return cmp.Compare(read(a), read(b)) },
		Hash:    func(v T) int32 { return int32(v) }, // unlike Java's Long, LongWritable ignores its high half
	}
}

func hashBoolean(v bool) int32 {
	if v {
		return 0
	}
	return 1
}

func hashBytes(v []byte) int32 {
	hash := int32(1)
	for _, b := range v {
		hash = 31*hash + int32(int8(b))
	}
	return hash
}

func compareFloats(a, b float64) int { return cmp.Compare(floatRank(a), floatRank(b)) }

// floatRank turns sign and magnitude into an integer of the same order.
func floatRank(v float64) int64 {
	bits := dataio.DoubleBits(v)
	if bits < 0 {
		return bits ^ math.MaxInt64
	}
	return bits
}
