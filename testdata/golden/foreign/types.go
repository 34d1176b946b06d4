// Package foreign has types from other packages, with no annotation.
package foreign

import (
	"image"
	"math/big"
	"net/netip"
	"net/url"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

//reducegen:key ByClient group=Client order=-ID
//reducegen:key ByID group=ID order=-Client
type Payment struct {
	ID      uuid.UUID
	Amount  decimal.Decimal
	Client  netip.Addr
	Wei     *big.Int
	Referer url.URL
	Fees    map[uuid.UUID]decimal.NullDecimal
	Tap     image.Point
}
