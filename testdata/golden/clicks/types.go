// Package clicks is the everyday case: flat structs, with one key or several.
package clicks

import "time"

//reducegen:key ByUser group=User order=At
//reducegen:key ByPage group=URL,User:Visitor order=-At
type Click struct {
	User  string
	At    time.Time `csv:"time"`
	URL   string
	Bytes int
}
