package dbms

import (
	"context"
	"database/sql"
	"errors"
	"hash/fnv"
	"slices"

	"github.com/reducegen/reducegen/sqlgen"
)

type postgres struct {
	q      Querier
	leases []int64
}

func (*postgres) Traits() Traits {
	return Traits{
		Dialect:         sqlgen.Postgres,
		Begin:           []string{"BEGIN ISOLATION LEVEL READ COMMITTED"},
		CountsUpserts:   true,
		StatementValues: 4000,
		StatementBytes:  1<<30 - 1<<20,
		Times:           TimeFormat{Zone: "Z"},
	}
}

// The catalog is read with queries, as to_regclass may answer from a cache that is older than our lock.
const (
	postgresTable = `
		SELECT c.oid::bigint, n.nspname, c.relkind IN ('r', 'p'), c.relhasrules OR row_security_active(c.oid),
			current_setting('transaction_isolation') NOT LIKE 'read %'
		FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relname = $2 AND (n.nspname::text = $1 OR $1 = '' AND n.nspname = ANY (current_schemas(true)))
		ORDER BY array_position(current_schemas(true), n.nspname) LIMIT 1`
	postgresColumns = `
		WITH RECURSIVE types AS (
			SELECT attnum, atttypid AS type, atttypmod AS modifier FROM pg_attribute
			WHERE attrelid = $1::bigint AND attnum > 0 AND NOT attisdropped
			UNION ALL
			SELECT attnum, typbasetype, typtypmod FROM types JOIN pg_type ON oid = type WHERE typtype = 'd')
		SELECT attname, format_type(type, modifier), (SELECT json_agg(enumlabel ORDER BY enumlabel)::text FROM pg_enum WHERE enumtypid = type),
			NOT attnotnull AND NOT own.typnotnull,
			atthasdef OR attidentity <> '' OR own.typdefault IS NOT NULL, attgenerated <> '' OR attidentity = 'a',
			coalesce((SELECT min(relname::text) FROM pg_attrdef d
				JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = d.oid JOIN pg_class s ON s.oid = refobjid
				WHERE adrelid = attrelid AND adnum = attnum
					AND CASE WHEN relkind = 'S' THEN NOT has_sequence_privilege(s.oid, 'USAGE, UPDATE') END), '')
		FROM types JOIN pg_type t ON t.oid = type AND t.typtype <> 'd'
			JOIN pg_attribute USING (attnum) JOIN pg_type own ON own.oid = atttypid
		WHERE attrelid = $1::bigint ORDER BY attnum`
	postgresUniques = `
		SELECT indexrelid::text, attname FROM pg_index
			JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])
		WHERE indrelid = $1::bigint AND indisunique AND indisvalid AND indimmediate AND indpred IS NULL AND indexprs IS NULL
		ORDER BY 1`
	postgresCascades = `
		SELECT DISTINCT relname FROM pg_constraint JOIN pg_class c ON c.oid = conrelid
		WHERE contype = 'f' AND confdeltype IN ('c', 'n', 'd')
			AND (confrelid = $1::bigint OR confrelid IN (SELECT relid FROM pg_partition_tree($1::bigint::oid)))
		ORDER BY 1`
)

func (p *postgres) Inspect(ctx context.Context, t sqlgen.Table) (*Table, error) {
	live := &Table{Schema: t.Schema, Name: t.Name}
	var oid int64
	var plain bool
	err := p.q.QueryRowContext(ctx, postgresTable, t.Schema, t.Name).Scan(&oid, &live.Schema, &plain, &live.InsertsOnly, &live.StaleReads)
	if errors.Is(err, sql.ErrNoRows) {
		live.Columns = foresee(sqlgen.Postgres, t, postgresShape)
		return live, p.findSchema(ctx, live)
	}
	if err != nil {
		return nil, err
	}
	live.Exists = true
	if !plain {
		live.Fault = notTable
	}
	var c Column
	var labels []byte
	err = each(ctx, p.q, postgresColumns, []any{oid}, []any{&c.Name, &c.Type, &labels, &c.Null, &c.Optional, &c.Computed, &c.Barred}, func() {
		if c.Shape = postgresShape(c.Type, ""); labels != nil {
			c.Shape = enumShape(labels)
		}
		live.Columns = append(live.Columns, c)
	})
	if err != nil {
		return nil, err
	}
	if live.Uniques, err = uniques(ctx, p.q, postgresUniques, oid); err != nil {
		return nil, err
	}
	live.Cascades, err = Strings(ctx, p.q, postgresCascades, oid)
	return live, err
}

const (
	notTable = "it is a view or a foreign table; load the table behind it"
	noSchema = "its schema does not exist or cannot be seen; create it, or name one in the URL or the table directive"
)

var errReadOnly = errors.New("the database is read-only here; connect to the primary, and not in a read-only session")

func (p *postgres) findSchema(ctx context.Context, live *Table) error {
	const query = `SELECT nspname FROM pg_namespace WHERE nspname = coalesce(nullif($1, ''), current_schema())`
	err := p.q.QueryRowContext(ctx, query, live.Schema).Scan(&live.Schema)
	if errors.Is(err, sql.ErrNoRows) {
		live.Fault, err = noSchema, nil
	}
	return err
}

func (p *postgres) Denied(ctx context.Context, t *Table, privileges []Privilege) (denied []Privilege, err error) {
	if mode, _ := Strings(ctx, p.q, "SHOW transaction_read_only"); slices.Contains(mode, "on") {
		return nil, errReadOnly
	}
	for _, privilege := range privileges {
		query, object := "SELECT has_any_column_privilege($1, $2)", sqlgen.Postgres.Name(sqlgen.Table{Schema: t.Schema, Name: t.Name})
		switch {
		case privilege == Create:
			query, object = "SELECT has_schema_privilege($1, $2)", t.Schema
		case !t.Exists, privilege == Drop:
			continue // who creates a table owns it
		case privilege == Delete:
			query = "SELECT has_table_privilege($1, $2)"
		}
		var granted bool
		if err := p.q.QueryRowContext(ctx, query, object, string(privilege)).Scan(&granted); err != nil {
			return nil, err
		}
		if !granted {
			denied = append(denied, privilege)
		}
	}
	return denied, nil
}

// Lock also keeps the column types as they are, which binary COPY depends on.
// It plans an INSERT for that, as LOCK TABLE refuses a user who may fill only some columns.
func (p *postgres) Lock(ctx context.Context, t sqlgen.Table) error {
	name := sqlgen.Postgres.Name(t)
	if _, err := p.q.ExecContext(ctx, "SELECT pg_advisory_xact_lock($1)", lockKey(name)); err != nil {
		return err
	}
	found, err := Strings(ctx, p.q, "SELECT tablename FROM pg_tables WHERE schemaname = $1 AND tablename = $2", t.Schema, t.Name)
	if len(found) > 0 {
		_, err = p.q.ExecContext(ctx, "EXPLAIN INSERT INTO "+name+" DEFAULT VALUES")
	}
	return err
}

// Blame has nothing to add, as PostgreSQL's own errors show the row.
func (*postgres) Blame(context.Context, error, int, func(int) error) int { return -1 }

func (p *postgres) Snapshot(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	return p.q.QueryContext(ctx, query, args...)
}

func (p *postgres) Lease(ctx context.Context, name string) (taken bool, err error) {
	if err = p.q.QueryRowContext(ctx, "SELECT pg_try_advisory_lock($1)", lockKey(name)).Scan(&taken); taken {
		p.leases = append(p.leases, lockKey(name))
	}
	return taken, err
}

func (p *postgres) Tables(ctx context.Context, schema, prefix string) ([]string, error) {
	return Strings(ctx, p.q, "SELECT tablename FROM pg_tables WHERE schemaname = $1 AND starts_with(tablename, $2)", schema, prefix)
}

func (p *postgres) leave(ctx context.Context) error {
	for _, key := range p.leases {
		if _, err := p.q.ExecContext(ctx, "SELECT pg_advisory_unlock($1)", key); err != nil {
			return err
		}
	}
	return nil
}

// lockKey must not change, or two versions would not lock each other out.
func lockKey(name string) int64 {
	h := fnv.New64a()
	h.Write([]byte("reducegen " + name))
	return int64(h.Sum64())
}
