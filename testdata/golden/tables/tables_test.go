package tables

import (
	"database/sql"
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"

	"github.com/reducegen/reducegen/runtime/codec"
)

func TestRowsComeBack(t *testing.T) {
	at := time.Date(2024, 2, 29, 1, 2, 3, 4, time.UTC)
	full := Order{
		ID: uuid.UUID{1}, Place: Address{"Oslo", 150}, Ship: &Address{"Bern", 3000}, Day: Day(at),
		Total: decimal.New(1251, -2), Tags: []string{"a"}, Extra: &Address{City: "Rome"}, Raw: json.RawMessage(`{"a":1}`),
		Paid: true, Small: 255, Large: math.MaxUint64, Ratio: 0.1, Wait: time.Hour, Blob: []byte{0}, Digest: [4]byte{1, 2, 3, 4},
		Note: new(""), Seen: sql.NullTime{Time: at, Valid: true}, Count: sql.NullInt32{Valid: true},
		Weight: sql.Null[float64]{V: 1.5, Valid: true}, From: netip.MustParseAddr("::1"), Big: big.NewInt(-5),
		Parent: uuid.NullUUID{UUID: uuid.UUID{2}, Valid: true}, Price: 7,
	}
	bare := Order{Total: full.Total, Raw: full.Raw, Blob: []byte{}}
	for _, want := range []Order{full, bare} {
		row := make([]codec.Cell, len(OrderTable.Columns))
		OrderTable.Bind(row, &want)
		row[0].SetInt(9)
		row[1].SetText("2024-02-29 01:02:03.000000004")
		row[2].SetBytes([]byte("new"))
		want.Serial, want.Created, want.State = 9, at, "new"

		var got Order
		OrderTable.Scan(row, &got)
		if len(got.Blob) == 0 {
			got.Blob = []byte{}
		}
		assert.Equal(t, want, got)
		for i, column := range OrderTable.Columns {
			if column.Name == "written" {
				assert.Equal(t, "<>", row[i].Text)
				assert.ErrorIs(t, row[i].Err, codec.ErrNoScanner)
			} else {
				assert.NoError(t, row[i].Err, column.Name)
			}
		}
	}
}
