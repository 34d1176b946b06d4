// Package format pins the bytes of format 1 for whole records and keys.
package format

import (
	"database/sql"
	"net/netip"
	"time"
)

//reducegen:key ByUser group=User order=-At
type Click struct {
	User  string
	At    time.Time
	Bytes int
}

//reducegen:key ByAll group=Score,Parent,Note order=Path,Hash,Raw,Client
type Mixed struct {
	Score  float32
	Parent *int
	Note   sql.NullString
	Path   []string
	Hash   [2]byte
	Raw    []byte
	Client netip.Addr
	Counts map[string]int
	Marks  []struct{}
}
