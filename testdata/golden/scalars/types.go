// Package scalars has every built-in type, and named types and aliases of them.
package scalars

import "time"

//reducegen:record
type Plain struct {
	Bool       bool
	Int        int
	Int8       int8
	Int16      int16
	Rune       rune
	Int64      int64
	Uint       uint
	Byte       byte
	Uint16     uint16
	Uint32     uint32
	Uint64     uint64
	Uintptr    uintptr
	Float32    float32
	Float64    float64
	Complex64  complex64
	Complex128 complex128
	String     string
	Bytes      []byte
	Time       time.Time
}

type (
	Flag  bool
	Cents int32
	Ratio float32
	Name  string
	Raw   []byte
	Day   time.Time
	ID    = uint16

	//reducegen:key All group=On,-Cents,Ratio order=Name,-Raw,Day,Wait,ID
	Named struct {
		On    Flag
		Cents Cents
		Ratio Ratio
		Name  Name
		Raw   Raw
		Day   Day
		Wait  time.Duration
		ID    ID
	}
)
