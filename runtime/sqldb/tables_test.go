package sqldb_test

import (
	"database/sql"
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
