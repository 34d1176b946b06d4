package sqldb_test

import (
	"database/sql"
	"math"
	"math/big"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

var anything = rapid.Custom(func(t *rapid.T) Everything {
	text := rapid.String().Filter(func(s string) bool { return !strings.Contains(s, "\x00") })
	at := time.UnixMicro(rapid.Int64Range(time.Time{}.UnixMicro(), 253402300799e6).Draw(t, "at")).UTC()
	v := Everything{
		Flag: rapid.Bool().Draw(t, "flag"), Small: rapid.Int8().Draw(t, "small"), Medium: rapid.Int32().Draw(t, "medium"),
		Large: rapid.Int64().Draw(t, "large"), Natural: rapid.Uint32().Draw(t, "natural"),
		Single: rapid.Float32().Draw(t, "single"), Double: rapid.Float64().Draw(t, "double"),
		Text: text.Draw(t, "text"), Blob: rapid.SliceOf(rapid.Byte()).Draw(t, "blob"), At: at,
		Note:   rapid.Ptr(text, true).Draw(t, "note"),
		ID:     rapid.Make[uuid.UUID]().Draw(t, "id"),
		Amount: decimal.New(rapid.Int64().Draw(t, "amount"), rapid.Int32Range(-20, 10).Draw(t, "exponent")),
	}
	if v.Flag {
		v.Seen, v.Count = sql.NullTime{Time: at, Valid: true}, sql.Null[int16]{V: int16(v.Small), Valid: true}
		v.Addr, v.Big, v.Tags = netip.AddrFrom16(v.ID), new(big.Int).Lsh(big.NewInt(v.Large|1), 70), map[string][]int{v.Text: {1}}
	}
	return v
})

func TestValuesComeBack(t *testing.T) {
	want := make([]Everything, 500)
	for n := range want {
		want[n] = anything.Example(n)
		want[n].N = n
	}
	want[0].Blob, want[0].At = nil, time.Time{}
	on(t, everywhere, func(s *site) {
		for _, db := range []sqldb.Database{s.db, sqldb.Pool(s.pool, s.dialect)} {
			require.NoError(s, sqldb.Load(s.Context(), EverythingTable, db, slices.Values(want), sqldb.Replace()))
			for _, got := range [][]Everything{read(s, EverythingTable), collect(s, sqldb.Select(EverythingTable, db))} {
				require.Len(s, got, len(want))
				for n, v := range got {
					require.Equal(s, want[n].Amount.String(), v.Amount.String())
					require.Equal(s, string(want[n].Blob), string(v.Blob))
					v.Amount, v.Blob = want[n].Amount, want[n].Blob
					require.Equal(s, want[n], v)
				}
			}
		}
	})
}

func TestShapesComeBack(t *testing.T) {
	day := time.Date(2024, 2, 29, 0, 0, 0, 0, time.UTC)
	want := []Parcel{{To: Address{"Bern", 3000}, Raw: []byte("null")}, {
		To: Address{"Oslo", 150}, From: &Address{}, Stamps: Stamps{&day}, Wait: time.Hour, Digest: [4]byte{1, 0, 255}, Weight: math.MaxInt64,
		Note: sql.NullString{Valid: true}, Parent: uuid.NullUUID{UUID: uuid.Max, Valid: true},
		Extra: &Address{"Rome", 1}, Raw: []byte(`"raw"`),
	}}
	on(t, everywhere, func(s *site) {
		require.NoError(s, sqldb.Load(s.Context(), ParcelTable, s.db, slices.Values(want)))
		require.Equal(s, want, read(s, ParcelTable))
		require.Equal(s, want, collect(s, sqldb.Select(ParcelTable, s.db)))
	})
}

func TestInsertByPosition(t *testing.T) {
	on(t, everywhere, func(s *site) {
		s.exec(`CREATE TABLE visitors (who text, n bigint)`)
		_, err := s.pool.ExecContext(s.Context(), s.dialect.InsertByPosition(sqldb.Describe(VisitorTable), 2), "ann", 1, "bob", 2)
		require.NoError(s, err)
		require.Equal(s, []string{"ann", "bob"}, s.column(`SELECT who FROM visitors ORDER BY n`))
	})
}

func TestColumnsThatTheDatabaseFills(t *testing.T) {
	on(t, everywhere, func(s *site) {
		price := decimal.New(1250, -2)
		rows := []Ticket{{ID: 77, State: "ignored", Title: "a", Price: price}, {Title: "b", Price: price}}
		require.NoError(s, sqldb.Load(s.Context(), TicketTable, s.db, slices.Values(rows)))
		require.NoError(s, sqldb.Load(s.Context(), TicketTable, s.db, slices.Values(rows), sqldb.Upsert()))
		got := read(s, TicketTable)
		require.Len(s, got, 2)
		for i, ticket := range got {
			assert.EqualValues(s, i+1, ticket.ID)
			assert.Equal(s, "new", ticket.State)
			assert.Equal(s, "12.5", ticket.Price.String())
			assert.WithinDuration(s, time.Now(), ticket.Created, time.Hour, "the session is in UTC")
		}
	})
}

// A fitting is a value of a field, bound for a column that is already there.
type fitting struct {
	systems []string
	column  string
	field   sqlgen.Kind
	value   any
	stored  string // as text, if it can be
	refusal string
}

var (
	onlyPostgres, onlyMySQL, onlySQLite = []string{onPostgres}, []string{onMySQL}, []string{onSQLite}

	instant = time.Date(2024, 2, 29, 23, 59, 59, 999_999_999, time.FixedZone("", -5*3600))
)

var fittings = []fitting{
	{servers, "smallint", sqlgen.Int64, int64(-32768), "-32768", ""},
	{servers, "smallint", sqlgen.Int64, int64(32768), "", "32768 is out of range"},
	{onlyMySQL, "tinyint unsigned", sqlgen.Int64, int64(-1), "", "out of range"},
	{onlyMySQL, "bigint unsigned", sqlgen.Uint64, uint64(math.MaxUint64), "18446744073709551615", ""},
	{servers, "numeric(20,0)", sqlgen.Uint64, uint64(math.MaxUint64), "18446744073709551615", ""},
	{everywhere, "bigint", sqlgen.Uint64, uint64(1 << 63), "", "out of range"},
	{everywhere, "bigint NOT NULL", sqlgen.Int64, nil, "", "NULL is not allowed"},

	{servers, "numeric(9,2)", sqlgen.Int64, int64(1234567), "1234567.00", ""},
	{servers, "numeric(9,2)", sqlgen.Int64, int64(12345678), "", "out of range"},
	{servers, "numeric(9,2)", sqlgen.Float64, 0.1, "0.10", ""},
	{servers, "numeric(9,2)", sqlgen.Float32, float32(0.1), "0.10", ""},
	{servers, "numeric(9,2)", sqlgen.Float64, 0.125, "", "would be rounded"},
	{servers, "numeric(9,2)", sqlgen.Decimal, "-1.2500", "-1.25", ""},
	{servers, "numeric(9,2)", sqlgen.Decimal, "1.251", "", "would be rounded"},
	{servers, "numeric(9,2)", sqlgen.String, "12,5", "", "not of the column's type"},
	{onlyPostgres, "numeric", sqlgen.Float64, math.Inf(-1), "-Infinity", ""},
	{onlySQLite, "decimal(30,2)", sqlgen.Decimal, "12345678901234567.25", "", "would be rounded"},
	{onlySQLite, "numeric", sqlgen.String, "007", "", "would be turned into a number"},

	{servers, "double precision", sqlgen.Int64, int64(42), "42", ""},
	{everywhere, "double precision", sqlgen.Int64, int64(1<<53 + 1), "", "would be rounded"},
	{everywhere, "double precision", sqlgen.Int64, int64(4611686018427389000), "", "would be rounded"},
	{onlyPostgres, "double precision", sqlgen.Int64, int64(1<<62 + 1<<10), "4.611686018427389e+18", ""},
	{onlyPostgres, "real", sqlgen.Float64, 0.1, "", "would be rounded"},
	{onlyMySQL, "float", sqlgen.Float64, 1e300, "", "would be rounded"},
	{onlyMySQL, "double(5,2)", sqlgen.Float64, 0.125, "", "would be rounded"},
	{onlyPostgres, "float8", sqlgen.Float64, math.NaN(), "NaN", ""},
	{[]string{onMySQL, onSQLite}, "double", sqlgen.Float64, math.NaN(), "", "NaN cannot be stored"},
	{onlyMySQL, "double", sqlgen.Float64, math.Inf(1), "", "cannot be stored"},

	{servers, "varchar(3)", sqlgen.String, "ééé", "ééé", ""},
	{servers, "varchar(3)", sqlgen.String, "abc ", "", "is too long"},
	{servers, "char(3)", sqlgen.String, "a ", "", "would lose its trailing space"},
	{onlyMySQL, "text", sqlgen.String, strings.Repeat("é", 1<<15), "", `"... is too long`},
	{onlyPostgres, "name", sqlgen.String, strings.Repeat("a", 64), "", "is too long"},
	{onlyPostgres, "text", sqlgen.String, "a\x00b", "", "holds a NUL"},
	{[]string{onMySQL, onSQLite}, "text", sqlgen.String, "a\x00b", "a\x00b", ""},
	{servers, "text", sqlgen.String, "caf\xe9", "", "is not UTF-8"},
	{onlyMySQL, "text CHARACTER SET latin1", sqlgen.String, "é€", "é€", ""},
	{onlyMySQL, "text CHARACTER SET latin1", sqlgen.String, "Ж", "", ": Error "},
	{onlyMySQL, "text CHARACTER SET utf8mb3", sqlgen.String, "\U0001F600", "", "convert the column to utf8mb4"},
	{onlyMySQL, "set('a','b','c')", sqlgen.String, "a,c", "a,c", ""},
	{onlyMySQL, "set('a','b','c')", sqlgen.String, "", "", ""},
	{onlyMySQL, "set('a','b','c')", sqlgen.String, "c,a", "", "is not a list of the set's values"},
	{onlyMySQL, "set('a','b','c')", sqlgen.String, "A", "", "is not a list of the set's values"},
	{onlyMySQL, "enum('a','it''s')", sqlgen.String, "it's", "it's", ""},
	{onlyMySQL, "enum('a','it''s')", sqlgen.String, "A", "", "is not one of the column's values"},
	{onlyMySQL, "binary(2)", sqlgen.Bytes, []byte("a"), "", "would be padded"},
	{onlyPostgres, "jsonb", sqlgen.String, "{", "", "is not JSON"},
	{onlyPostgres, "uuid", sqlgen.String, "no", "", "is not a UUID"},
	{onlyPostgres, "inet", sqlgen.String, "10.0.0.0/8", "10.0.0.0/8", ""},
	{onlyPostgres, "mood", sqlgen.String, "glad", "glad", ""},
	{onlyPostgres, "mood", sqlgen.String, `it's "\"`, `it's "\"`, ""},
	{onlyPostgres, "mood", sqlgen.String, "Glad", "", "is not one of the column's values"},
	{onlyPostgres, "money_amount", sqlgen.Float64, 0.125, "", "would be rounded"},
	{onlyPostgres, "money_amount", sqlgen.Int64, int64(3), "3.00", ""},

	{onlyPostgres, "timestamp", sqlgen.Time, instant, "2024-03-01 04:59:59.999999", ""},
	{onlyPostgres, "timestamptz(0)", sqlgen.Time, instant, "2024-03-01 10:29:59+05:30", ""},
	{onlyMySQL, "datetime(3)", sqlgen.Time, instant, "2024-03-01 04:59:59.999", ""},
	{onlyMySQL, "timestamp NULL", sqlgen.Time, instant, "2024-03-01 10:29:59", ""},
	{onlyMySQL, "timestamp NULL", sqlgen.Time, time.Time{}, "", "Incorrect datetime value"},
	{onlySQLite, "text", sqlgen.Time, instant.Truncate(time.Second), "2024-03-01T04:59:59.000000000Z", ""},
	{everywhere, "date", sqlgen.Date, instant, "2024-02-29", ""},
	{everywhere, "date", sqlgen.Time, instant, "", "would lose its time of day"},
	{everywhere, "date", sqlgen.Date, instant.AddDate(8000, 0, 0), "", "outside the years 1 to 9999"},
}

func (f fitting) table() *codec.Table[int] {
	return &codec.Table[int]{
		Name: "fits", Key: []string{"id"},
		Columns: []codec.Column{{Name: "id", Kind: "int64"}, {Name: "v", Kind: string(f.field), Null: true}},
		Bind: func(row []codec.Cell, id *int) {
			row[0].SetInt(int64(*id))
			row[1].Err = row[1].Scan(f.value)
		},
	}
}

func TestValuesAreNeverChanged(t *testing.T) {
	on(t, everywhere, func(s *site) {
		if s.system == onPostgres {
			s.exec(`CREATE TYPE mood AS ENUM ('glad', E'it''s \x22\\\x22')`, `CREATE DOMAIN money_amount AS numeric(9,2)`)
		}
		for _, f := range fittings {
			if !slices.Contains(f.systems, s.system) {
				continue
			}
			s.exec(`DROP TABLE IF EXISTS fits`, `CREATE TABLE fits (id bigint, v `+f.column+`)`+s.pick("", " CHARSET utf8mb4", ""))
			for _, db := range []sqldb.Database{s.db, sqldb.Pool(s.pool, s.dialect)} {
				f.try(s, db)
			}
		}
	})
}

func (f fitting) try(s *site, db sqldb.Database) {
	err := sqldb.Load(s.Context(), f.table(), db, slices.Values([]int{7}), sqldb.Replace())
	if f.refusal != "" {
		assert.ErrorContains(s, err, f.refusal, f.column)
		assert.ErrorContains(s, err, "row (id=7)", f.column)
		assert.Empty(s, s.column(`SELECT id FROM fits`))
	} else if assert.NoError(s, err, f.column) {
		assert.Equal(s, []string{f.stored}, s.column(`SELECT CAST(v AS `+s.pick("text", "char", "text")+`) FROM fits`), f.column)
	}
}
