// Package optional has pointers and the null types of database/sql.
package optional

import (
	"database/sql"
	"time"
)

type Ref *int

//reducegen:key ByPointer group=Sensor order=-At,Twice,Ref
//reducegen:key ByNull group=-Note,Level order=Seen,Count
type Reading struct {
	Sensor *string
	At     *time.Time
	Twice  **bool
	Ref    Ref
	Note   sql.NullString
	Level  sql.Null[float64]
	Seen   sql.NullTime
	Count  sql.NullInt32
}
