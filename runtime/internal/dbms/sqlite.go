package dbms

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

type sqlite struct {
	q      Querier
	copied bool // there is a temporary copy of a query's rows
}

func (*sqlite) Traits() Traits {
	return Traits{
		Dialect: sqlgen.SQLite,
		// Deferring lets a replace delete a row that others refer to, and put it back.
		Begin:           []string{"BEGIN IMMEDIATE", "PRAGMA defer_foreign_keys = ON"},
		CountsUpserts:   true,
		StatementValues: 700,
		StatementBytes:  1_000_000_000,
		Times:           TimeFormat{Padded: true, Zone: "Z"},
	}
}

const (
	sqliteTable = `SELECT name, type = 'table' FROM pragma_table_list WHERE name = ?1 COLLATE NOCASE AND schema = ?2 COLLATE NOCASE`
	// A primary key with no index of its own is the rowid.
	sqliteRowid   = `pk > 0 AND NOT EXISTS (SELECT 1 FROM pragma_index_list(?1, ?2) WHERE origin = 'pk')`
	sqliteColumns = `SELECT name, type, NOT "notnull" AND pk = 0, dflt_value IS NOT NULL OR ` + sqliteRowid + `, hidden > 1
		FROM pragma_table_xinfo(?1, ?2)`
	sqliteUniques = `
		SELECT i.name, coalesce(c.name, '') FROM pragma_index_list(?1, ?2) i, pragma_index_info(i.name, ?2) c
		WHERE i."unique" AND NOT i.partial
		UNION ALL SELECT '', name FROM pragma_table_info(?1, ?2) WHERE ` + sqliteRowid + ` ORDER BY 1`
	sqliteCascades = `
		SELECT DISTINCT t.name FROM pragma_table_list t, pragma_foreign_key_list(t.name, t.schema) f
		WHERE t.schema = ?2 COLLATE NOCASE AND f."table" = ?1 COLLATE NOCASE AND f.on_delete IN ('CASCADE', 'SET NULL', 'SET DEFAULT')
		ORDER BY 1`
)

func (s *sqlite) Inspect(ctx context.Context, t sqlgen.Table) (*Table, error) {
	live := &Table{Schema: cmp.Or(t.Schema, "main"), Name: t.Name}
	name := []any{live.Name, live.Schema}
	var plain bool
	err := s.q.QueryRowContext(ctx, sqliteTable, name...).Scan(&live.Name, &plain)
	if errors.Is(err, sql.ErrNoRows) {
		live.Columns = foresee(sqlgen.SQLite, t, sqliteShape)
		attached, err := Strings(ctx, s.q, "SELECT name FROM pragma_database_list WHERE name = ? COLLATE NOCASE", live.Schema)
		if len(attached) == 0 {
			live.Fault = noSchema
		}
		return live, err
	}
	if err != nil {
		return nil, err
	}
	live.Exists = true
	if !plain {
		live.Fault = notTable
	}
	var c Column
	err = each(ctx, s.q, sqliteColumns, name, []any{&c.Name, &c.Type, &c.Null, &c.Optional, &c.Computed}, func() {
		for _, field := range t.Columns {
			if strings.EqualFold(field.Name, c.Name) {
				c.Shape = sqliteShape(c.Type, field.Kind)
			}
		}
		live.Columns = append(live.Columns, c)
	})
	if err != nil {
		return nil, err
	}
	if live.Uniques, err = uniques(ctx, s.q, sqliteUniques, name...); err != nil {
		return nil, err
	}
	live.respell(t)
	live.Cascades, err = Strings(ctx, s.q, sqliteCascades, name...)
	return live, err
}

// Denied finds nothing: who can write the file can do anything to it.
func (*sqlite) Denied(context.Context, *Table, []Privilege) ([]Privilege, error) { return nil, nil }

// Lock need do nothing, as a transaction has the whole file to itself.
func (*sqlite) Lock(context.Context, sqlgen.Table) error { return nil }

// Blame tries the rows again, as SQLite's errors do not show one. The savepoint
// starts a transaction if the failure ended ours, so that none of them is kept.
func (s *sqlite) Blame(ctx context.Context, err error, rows int, retry func(int) error) int {
	if !strings.Contains(err.Error(), "constraint failed") {
		return -1
	}
	if _, err := s.q.ExecContext(ctx, "SAVEPOINT blame"); err != nil {
		return -1
	}
	return firstToFail(rows, retry)
}

// Snapshot reads from a temporary copy, unless the file is in WAL mode. In any
// other a reader would hold up the writer, who may be waiting for its rows.
func (s *sqlite) Snapshot(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	var mode string
	if err := s.q.QueryRowContext(ctx, "PRAGMA journal_mode").Scan(&mode); err != nil {
		return nil, err
	}
	if mode == "wal" {
		return s.q.QueryContext(ctx, query, args...)
	}
	s.copied = true
	if _, err := s.q.ExecContext(ctx, "CREATE TEMP TABLE reducegen_input AS "+query, args...); err != nil {
		return nil, err
	}
	return s.q.QueryContext(ctx, "SELECT * FROM temp.reducegen_input")
}

func (s *sqlite) leave(ctx context.Context) (err error) {
	if s.copied {
		_, err = s.q.ExecContext(context.WithoutCancel(ctx), "DROP TABLE IF EXISTS temp.reducegen_input")
	}
	return err
}

// sqliteShape follows the rules of type affinity: https://sqlite.org/datatype3.html.
// A column of no fixed type holds a field in the field's own form.
func sqliteShape(declared string, field sqlgen.Kind) Shape {
	declared = strings.ToUpper(declared)
	has := func(part string) bool { return strings.Contains(declared, part) }
	own := sqliteOwnShape(field)
	switch {
	case has("INT"):
		return signed(64)
	case has("CHAR"), has("CLOB"), has("TEXT"):
		if own.Class == Time || own.Class == Date {
			return own
		}
		return Shape{Class: Text}
	case has("BLOB"), declared == "", declared == "ANY":
		return own
	case has("REAL"), has("FLOA"), has("DOUB"), field == sqlgen.Decimal: //nolint:misspell // as SQLite has it
		return sqliteOwnShape(sqlgen.Float64)
	case declared == "DATE" && own.Class == Time:
		return Shape{Class: Date}
	}
	own.Numerizes = true
	return own
}

func sqliteOwnShape(field sqlgen.Kind) Shape {
	switch {
	case field.Integer(), field == sqlgen.Bool:
		return signed(64)
	case field == sqlgen.Float32, field == sqlgen.Float64:
		return Shape{Class: Float, Infinity: true}
	case field == sqlgen.Bytes:
		return Shape{Class: Binary}
	case field == sqlgen.Time:
		return clock(9)
	case field == sqlgen.Date:
		return Shape{Class: Date}
	}
	return Shape{Class: Text}
}
