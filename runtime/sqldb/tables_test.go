package sqldb_test

import (
	"database/sql"
	"encoding/json"
	"math/big"
	"net/netip"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

//go:generate go tool reducegen

//reducegen:key ByUser group=User
//reducegen:table visitors key=User
type Visitor struct {
	User   string
	Clicks int
}

//reducegen:table totals key=Day,Region
type Total struct {
	Day    time.Time `db:",date"`
	Region string
	Cents  int64
}

//reducegen:table tickets key=Title
type Ticket struct {
	ID      int64     `db:",auto"`
	Created time.Time `db:",auto"`
	State   string    `db:",default='new'"`
	Title   string
	Price   decimal.Decimal `db:",type=decimal(12,2)"`
}

//reducegen:table everything key=N
type Everything struct {
	N       int
	Flag    bool
	Small   int8
	Medium  int32
	Large   int64
	Natural uint32
	Single  float32
	Double  float64
	Text    string
	Blob    []byte
	At      time.Time
	Note    *string
	Seen    sql.NullTime
	Count   sql.Null[int16]
	ID      uuid.UUID
	Amount  decimal.Decimal
	Addr    netip.Addr
	Big     *big.Int
	Tags    map[string][]int `db:",json"`
}

// A Parcel has the shapes that are more than one plain column.
//
//reducegen:table parcels key=To
type Parcel struct {
	To     Address
	From   *Address
	Stamps `db:"stamp"`
	Wait   time.Duration
	Digest [4]byte
	Weight uint64
	Note   sql.NullString
	Parent uuid.NullUUID
	Price  decimal.NullDecimal
	Extra  *Address `db:",json"`
	Raw    json.RawMessage
	Secret string `db:"-"`
}

type Address struct {
	City string
	Zip  int32
}

type Stamps struct {
	Day *time.Time `db:",date"`
}
