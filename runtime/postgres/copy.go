package postgres

import (
	"context"
	"database/sql"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/jackc/pgx/v5/stdlib"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// The format is under "Binary Format" in https://www.postgresql.org/docs/current/sql-copy.html.
const (
	copyHeader  = "PGCOPY\n\xff\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	year2000    = 946684800 // PostgreSQL's epoch, in Unix time
)

var wire = binary.BigEndian

// A copier holds the encoder of each column. The server does not check that
// the bytes are of a column's type, so they are chosen by the live type alone.
type copier []encoder

type encoder func(dst []byte, cell *codec.Cell) ([]byte, error)

var encoders = map[string]encoder{
	"bool": func(dst []byte, c *codec.Cell) ([]byte, error) { return append(dst, byte(c.Int)), nil },
	"int2": func(dst []byte, c *codec.Cell) ([]byte, error) { return wire.AppendUint16(dst, uint16(c.Int)), nil },
	"int4": func(dst []byte, c *codec.Cell) ([]byte, error) { return wire.AppendUint32(dst, uint32(c.Int)), nil },
	"int8": func(dst []byte, c *codec.Cell) ([]byte, error) { return wire.AppendUint64(dst, uint64(c.Int)), nil },
	"float4": func(dst []byte, c *codec.Cell) ([]byte, error) {
		return wire.AppendUint32(dst, math.Float32bits(float32(c.Float))), nil
	},
	"float8": func(dst []byte, c *codec.Cell) ([]byte, error) {
		return wire.AppendUint64(dst, math.Float64bits(c.Float)), nil
	},
	"date": func(dst []byte, c *codec.Cell) ([]byte, error) {
		return wire.AppendUint32(dst, uint32((c.Time.Unix()-year2000)/(24*60*60))), nil
	},
	"bytea": func(dst []byte, c *codec.Cell) ([]byte, error) { return append(dst, c.Bytes...), nil },
	"jsonb": func(dst []byte, c *codec.Cell) ([]byte, error) { return appendText(append(dst, 1), c) },

	"text": appendText, "varchar": appendText, "char": appendText, "name": appendText, "json": appendText,
	"timestamp": appendTimestamp, "timestamptz": appendTimestamp,
	"numeric": appendNumeric, "uuid": appendUUID,
}

func newCopier(columns []dbms.Shape) dbms.Bulk {
	c := make(copier, len(columns))
	for i, column := range columns {
		if c[i] = encoders[column.Base]; c[i] == nil {
			return nil
		}
	}
	return c
}

func (c copier) Append(dst []byte, column int, cell *codec.Cell) ([]byte, error) {
	if column == 0 {
		dst = wire.AppendUint16(dst, uint16(len(c)))
	}
	dst = wire.AppendUint32(dst, math.MaxUint32) // the length of NULL
	if cell.IsNull() {
		return dst, nil
	}
	start := len(dst)
	dst, err := c[column](dst, cell)
	if err != nil {
		return nil, err
	}
	wire.PutUint32(dst[start-4:], uint32(len(dst)-start))
	return dst, nil
}

func (copier) Send(ctx context.Context, conn *sql.Conn, t sqlgen.Table, created bool, rows iter.Seq[[]byte]) (stored int64, err error) {
	r, w := io.Pipe()
	var copying sync.WaitGroup
	copying.Go(func() {
		defer r.Close()
		err = conn.Raw(func(c any) error {
			data := io.MultiReader(strings.NewReader(copyHeader), r, strings.NewReader(copyTrailer))
			tag, err := c.(*stdlib.Conn).Conn().PgConn().CopyFrom(ctx, data, copyStatement(t, created))
			stored = tag.RowsAffected()
			return err
		})
	})
	for encoded := range rows {
		if _, err := w.Write(encoded); err != nil {
			break // the COPY has failed, and says why
		}
	}
	_ = w.Close()
	copying.Wait()
	return stored, err
}

func copyStatement(t sqlgen.Table, created bool) string {
	var columns []string
	for _, c := range t.Filled() {
		columns = append(columns, sqlgen.Postgres.Quote(c.Name))
	}
	// Frozen rows are indexed sooner, and no vacuum has to write them again.
	return fmt.Sprintf("COPY %s (%s) FROM STDIN (FORMAT binary, FREEZE %t)", sqlgen.Postgres.Name(t), strings.Join(columns, ", "), created)
}

func appendText(dst []byte, c *codec.Cell) ([]byte, error) { return append(dst, c.Text...), nil }

func appendTimestamp(dst []byte, c *codec.Cell) ([]byte, error) {
	return wire.AppendUint64(dst, uint64(c.Time.UnixMicro()-year2000*1e6)), nil
}

func appendNumeric(dst []byte, c *codec.Cell) ([]byte, error) {
	var n pgtype.Numeric
	if n.Scan(c.Text) != nil {
		return nil, errors.New("is not a plain decimal number; write it without an exponent")
	}
	return pgtype.NumericCodec{}.PlanEncode(nil, pgtype.NumericOID, pgtype.BinaryFormatCode, n).Encode(n, dst)
}

func appendUUID(dst []byte, c *codec.Cell) ([]byte, error) {
	return hex.AppendDecode(dst, []byte(strings.ReplaceAll(c.Text, "-", "")))
}
