// Package embedded has nested, promoted, shadowed, unexported, blank and omitted fields.
package embedded

import (
	"context"
	"sync"
	"time"
)

type Base struct {
	ID      int
	Created time.Time
}

type Audit struct{ Editor string }

type Address struct {
	City string
	Zip  *int
}

//reducegen:key ByCity group=Address.City order=Created,ID
//reducegen:key ByBase group=Base.ID:BaseID,ID order=-Address
//reducegen:key ByEditor group=Editor,-Work.Zip order=Work.City
type user struct {
	Base
	*Audit
	ID      string
	Address Address
	Work    *Address
	score   int
	_       [8]byte

	mu     *sync.Mutex                                   `reducegen:"-"`
	notify func(context.Context, ...string) (int, error) `reducegen:"-"`
	done   <-chan interface{ Close() error }             `reducegen:"-"`
}
