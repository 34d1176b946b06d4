package codec

import (
	"encoding/binary"

	"github.com/reducegen/reducegen/runtime/internal/raw"
	"github.com/reducegen/reducegen/runtime/internal/word"
)

func load32(s string) uint32 { return binary.LittleEndian.Uint32(raw.Bytes(s)) }

// specials marks the first byte of w that is a terminator or an escape, and maybe some after it.
func specials(w uint64) uint64 { return (w - (escape+1)*word.Ones) &^ w & word.Highs }

// copy4to16 is copy for those lengths. Four overlapping moves cover them all,
// so a mix of lengths costs no mispredicted branches.
func copy4to16(dst []byte, s string) {
	src := raw.Bytes(s)
	mid, last := len(src)>>3<<2, len(src)-4
	*(*[4]byte)(dst) = [4]byte(src)
	*(*[4]byte)(dst[mid:]) = [4]byte(src[mid:])
	*(*[4]byte)(dst[last-mid:]) = [4]byte(src[last-mid:])
	*(*[4]byte)(dst[last:]) = [4]byte(src[last:])
}

// copy16to64 is copy4to16 with wider moves.
func copy16to64(dst, src []byte) {
	mid, last := len(src)>>5<<4, len(src)-16
	a, b, c, d := [16]byte(src), [16]byte(src[mid:]), [16]byte(src[last-mid:]), [16]byte(src[last:])
	*(*[16]byte)(dst), *(*[16]byte)(dst[mid:]), *(*[16]byte)(dst[last-mid:]), *(*[16]byte)(dst[last:]) = a, b, c, d
}
