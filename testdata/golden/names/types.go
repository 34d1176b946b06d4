// Package names declares what generated code would like to call its own locals,
// functions and imports, and imports two packages of one name.
package names

import (
	"go/token"
	gotime "time"

	othertoken "github.com/reducegen/reducegen/testdata/golden/names/token"
)

var codec, time, fmt, decodeKey, encodeKey int

type (
	dst  int
	v    string
	d    bool
	i    []d
	elem struct{ err *elem }
)

//reducegen:key ByDst group=dst order=v
type key struct {
	dst   dst
	v     *v
	value map[dst][]i
	src   elem
	At    gotime.Time
	Pos   token.Pos
	Token othertoken.Token
}
