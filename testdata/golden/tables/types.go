// Package tables has a column of every form, and every option of the db tag.
package tables

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math/big"
	"net/netip"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

//reducegen:table visitors key=User
type Visitor struct {
	User    string
	Landing string
	Clicks  int
}

//reducegen:table shop.orders key=Place,ID
type Order struct {
	Serial  int64     `db:",auto"`
	Created time.Time `db:",auto"`
	State   string    `db:",default=coalesce('a,b', 'new')"`
	ID      uuid.UUID
	Place   Address
	Ship    *Address
	Day     Day             `db:"placed_on,date"`
	Total   decimal.Decimal `db:",type=numeric(12,2)"`
	Tags    []string        `db:",json"`
	Extra   *Address        `db:",json"`
	Raw     json.RawMessage
	Secret  string `db:"-"`

	Paid   Flag
	Small  uint8
	Large  uint64
	Ratio  float32
	Wait   time.Duration
	Blob   []byte
	Digest [4]byte

	Note    *string
	Seen    sql.NullTime
	Count   sql.NullInt32
	Weight  sql.Null[float64]
	From    netip.Addr
	Big     *big.Int
	Parent  uuid.NullUUID
	Price   Cents
	Written Stamp
}

type Address struct {
	City string
	Zip  int32
}

type (
	Day  time.Time
	Flag bool
)

// Cents is stored in tenths of a cent.
type Cents int64

func (c Cents) Value() (driver.Value, error) { return int64(c) * 10, nil }

func (c *Cents) Scan(v any) error {
	n, ok := v.(int64)
	if !ok {
		return fmt.Errorf("%T is not cents", v)
	}
	*c = Cents(n / 10)
	return nil
}

// Stamp can be written and not read.
type Stamp string

func (s Stamp) Value() (driver.Value, error) { return "<" + string(s) + ">", nil }
