// Package borrowed has a struct that was written for other libraries.
package borrowed

import (
	"encoding/json"
	"time"
)

type Meta struct {
	ID      uint      `gorm:"primarykey" json:"id"`
	Created time.Time `json:"created,omitzero" layout:"02/01/2006"`
}

type Address struct{ City string }

//reducegen:record
type Event struct {
	Meta    `json:",inline"`
	Price   int     `csv:"Price, EUR" validate:"required"`
	Note    *string `csv:"note,omitempty" json:"note,omitempty"`
	Home    Address `json:"address,omitzero"`
	Payload json.RawMessage
}
