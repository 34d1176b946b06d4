// Package codec holds what generated code fills in and calls: the [Record] and
// [Key] values that describe a type, and the primitives of their encodings. It
// knows nothing of jobs, files or the generator, and imports no other module.
//
// The encodings are format 1, which docs/encoding.md specifies. They keep these laws:
//
//   - A record decodes to what was encoded. Nil and empty stay apart, and a time keeps its offset.
//   - Equal records have equal bytes, even if they hold maps.
//   - Keys compare by bytes as their fields compare by [cmp.Compare], and times by instant.
//   - No key or group is a prefix of another.
//   - Decoding bad bytes returns [ErrCorrupt], in time and memory that are linear in their length.
//
// For example, the key ("ann", 7, 1000) is
//
//	61 6e 6e 00   87   f9 03 e8
//
// Every Append function may overwrite the spare capacity of dst past the slice
// that it returns, since it stores whole words.
package codec

// The runtime works with generated code from MinVersion to MaxVersion. Any
// other generated file fails to compile.
const (
	MinVersion = 1
	MaxVersion = 1
)
