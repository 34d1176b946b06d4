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
	Due     Month
	Level   Level
}

// A Month is a time with a spelling of its own.
type Month time.Time

func (m Month) MarshalText() ([]byte, error) { return time.Time(m).AppendFormat(nil, "Jan 2006"), nil }

func (m *Month) UnmarshalText(text []byte) error {
	t, err := time.Parse("Jan 2006", string(text))
	*m = Month(t)
	return err
}

// A Level has half of each pair of methods.
type Level int

func (l *Level) UnmarshalText(text []byte) error {
	*l = Level(len(text))
	return nil
}

func (l Level) MarshalJSON() ([]byte, error) { return json.Marshal(l > 2) }
