package plan

import "context"

// PieceSize is how many bytes a piece should hold: few enough to stay in a
// core's cache, and enough that handing one out costs nothing.
const PieceSize = 256 << 10

// A Source is where the records of a plan come from.
type Source[T any] interface {
	Origin
	// Open starts to read a split, perhaps in another process than listed it.
	Open(ctx context.Context, s Split) (Reader[T], error)
}

// An Origin is what an executor needs to know of a source.
type Origin interface {
	// String names the source in messages. It holds no password.
	String() string
	// Local reports whether only this process can read the source.
	Local() bool
	// Splits checks the source and lists its splits in input order. With a size
	// of zero it cuts no file; otherwise it cuts those it can to about that size.
	Splits(ctx context.Context, size int64) ([]Split, error)
}

// A Split is a part of a source that can be read alone.
type Split struct {
	Name   string
	Offset int64
	Length int64  // -1 if unknown
	Detail []byte // whatever else its source needs to open it
}

// A Reader cuts a split into pieces. One goroutine calls it at a time while
// the others wait, so it should leave all the work it can to the pieces.
type Reader[T any] interface {
	// Next returns the next piece, or io.EOF. It returns soon after the context
	// given to Open ends.
	Next() (Piece[T], error)
	// Close may be called while pieces are still being read.
	Close() error
}

// A Piece is a run of whole records. Pieces are read in parallel.
type Piece[T any] interface {
	// Size is how many bytes of its split the piece stands for.
	Size() int64
	// Each passes every record to yield, which does not keep the pointer, and the
	// text of every record that cannot be parsed to reject. It returns how many
	// it yielded, and the first error of either function as it is. An error
	// names the cause alone; the caller asks Place where it happened.
	Each(yield func(*T) error, reject func(text string, cause error) error) (int, error)
	// Place names the record that Each has reached, such as "orders.csv:1042".
	// It is called only for a bad record, also after Each has returned or panicked.
	Place() string
}
