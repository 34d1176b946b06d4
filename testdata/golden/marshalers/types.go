// Package marshalers has types that can be encoded only through their methods.
package marshalers

import (
	"database/sql/driver"
	"errors"
)

//reducegen:record
type Box struct {
	Binary Binary
	Text   *Text
	Valued []Valued
}

type Binary struct{ held any }

func (b Binary) MarshalBinary() ([]byte, error) {
	if s, ok := b.held.(string); ok {
		return []byte(s), nil
	}
	return nil, errors.New("not a string")
}

func (b *Binary) UnmarshalBinary(data []byte) error {
	b.held = string(data[0]) + string(data[1:])
	return nil
}

type Text struct{ held any }

func (t *Text) MarshalText() ([]byte, error) { return t.held.([]byte), nil }

func (t *Text) UnmarshalText(data []byte) error {
	t.held = data
	return nil
}

type Valued struct{ held any }

func (v Valued) Value() (driver.Value, error) { return v.held, nil }

func (v *Valued) Scan(src any) error {
	v.held = src
	return nil
}
