package dbms

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/reducegen/reducegen/sqlgen"
)

type mysql struct {
	q       Querier
	dialect *sqlgen.Dialect
	packet  int
	locks   []string
}

// enterMySQL makes the session strict and puts it in UTC, until leave.
func enterMySQL(ctx context.Context, q Querier) (System, error) {
	const settings = `SET @reducegen_mode = @@sql_mode, @reducegen_zone = @@time_zone, @reducegen_wait = @@wait_timeout,
		@reducegen_write = @@net_write_timeout,
		sql_mode = 'STRICT_ALL_TABLES,NO_ZERO_DATE,NO_ZERO_IN_DATE,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION',
		time_zone = '+00:00', wait_timeout = 604800, net_write_timeout = 604800`
	m := &mysql{q: q, dialect: sqlgen.MySQL}
	var version string
	if err := q.QueryRowContext(ctx, "SELECT version(), @@max_allowed_packet").Scan(&version, &m.packet); err != nil {
		return nil, err
	}
	if strings.Contains(version, "MariaDB") {
		m.dialect = sqlgen.MariaDB
	}
	_, err := q.ExecContext(ctx, settings)
	return m, err
}

func (m *mysql) leave(ctx context.Context) error {
	for _, name := range m.locks {
		if _, err := m.q.ExecContext(ctx, "DO RELEASE_LOCK(?)", name); err != nil {
			return err
		}
	}
	_, err := m.q.ExecContext(ctx, `SET sql_mode = @reducegen_mode, time_zone = @reducegen_zone,
		wait_timeout = @reducegen_wait, net_write_timeout = @reducegen_write`)
	return err
}

func (m *mysql) Traits() Traits {
	return Traits{
		Dialect:         m.dialect,
		Begin:           []string{"START TRANSACTION"},
		DDLCommits:      true,
		Locking:         " LOCK IN SHARE MODE",
		StatementValues: 7000,
		StatementBytes:  m.packet - 1<<10,
		WallClocks:      true,
	}
}

const (
	mysqlSchema = `
		SELECT schema_name, @@lower_case_table_names = 1 FROM information_schema.schemata
		WHERE schema_name = coalesce(nullif(?, ''), database())`
	mysqlTable = `
		SELECT table_name, coalesce(t.engine, ''), coalesce(transactions, '') = 'YES'
		FROM information_schema.tables t LEFT JOIN information_schema.engines e ON e.engine = t.engine
		WHERE table_schema = ? AND table_name = ?`
	mysqlColumns = `
		SELECT column_name, column_type, is_nullable = 'YES',
			column_default IS NOT NULL OR extra LIKE '%auto_increment%', coalesce(generation_expression, '') <> '',
			coalesce(character_set_name NOT IN ('utf8mb4', 'utf16', 'utf16le', 'utf32', 'gb18030'), false)
		FROM information_schema.columns WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`
	// An index that allows NULL cannot refuse the row that an upsert must not overwrite.
	mysqlUniques = `
		SELECT index_name, IF(nullable = 'YES', '', coalesce(column_name, '')) FROM information_schema.statistics
		WHERE table_schema = ? AND table_name = ? AND non_unique = 0 ORDER BY index_name`
	mysqlCascades = `
		SELECT DISTINCT table_name FROM information_schema.referential_constraints
		WHERE unique_constraint_schema = ? AND referenced_table_name = ? AND delete_rule IN ('CASCADE', 'SET NULL', 'SET DEFAULT')
		ORDER BY 1`
)

func (m *mysql) Inspect(ctx context.Context, t sqlgen.Table) (*Table, error) {
	live := &Table{Schema: t.Schema, Name: t.Name, Columns: foresee(m.dialect, t, mysqlShape)}
	var folds bool
	err := m.q.QueryRowContext(ctx, mysqlSchema, t.Schema).Scan(&live.Schema, &folds)
	if folds {
		live.Name = strings.ToLower(t.Name)
	}
	if errors.Is(err, sql.ErrNoRows) {
		live.Fault = noSchema
		return live, nil
	}
	var engine string
	var transactional bool
	if err == nil {
		err = m.q.QueryRowContext(ctx, mysqlTable, live.Schema, t.Name).Scan(&live.Name, &engine, &transactional)
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return live, nil
	case err != nil:
		return nil, err
	case engine == "":
		live.Fault = notTable
	case !transactional:
		live.Fault = fmt.Sprintf("its engine, %s, cannot roll back; ALTER it to ENGINE=InnoDB", engine)
	}
	err = m.describe(ctx, live)
	live.respell(t)
	return live, err
}

func (m *mysql) describe(ctx context.Context, live *Table) error {
	live.Exists, live.Columns = true, nil
	var c Column
	var bmp bool
	name := []any{live.Schema, live.Name}
	err := each(ctx, m.q, mysqlColumns, name, []any{&c.Name, &c.Type, &c.Null, &c.Optional, &c.Computed, &bmp}, func() {
		c.Shape = mysqlShape(c.Type, "")
		c.BMP = bmp
		live.Columns = append(live.Columns, c)
	})
	if err != nil {
		return err
	}
	if live.Uniques, err = uniques(ctx, m.q, mysqlUniques, name...); err != nil {
		return err
	}
	live.Cascades, err = Strings(ctx, m.q, mysqlCascades, name...)
	return err
}

var (
	mysqlDenied   = regexp.MustCompile(`^Error (1044|1142|1143)\b`)
	mysqlReadOnly = regexp.MustCompile(`^Error (1290|1792)\b`)
	// These undo only their statement: a character set, a CHECK, a foreign key, JSON.
	mysqlBadRow = regexp.MustCompile(`^Error (3988|3819|4025|1452|3140)\b`)
	mysqlAtRow  = regexp.MustCompile(`at row (\d+)$`)
)

// Denied asks the server to prepare a statement of each kind, as grants come
// through roles and patterns that the catalog does not resolve.
func (m *mysql) Denied(ctx context.Context, t *Table, privileges []Privilege) (denied []Privilege, err error) {
	name, column := m.dialect.Name(sqlgen.Table{Schema: t.Schema, Name: t.Name}), m.dialect.Quote(t.Columns[0].Name)
	absent := m.dialect.Name(sqlgen.Table{Schema: t.Schema, Name: "reducegen_" + rand.Text()})
	if _, err := m.q.ExecContext(ctx, "DELETE FROM "+absent); err != nil && mysqlReadOnly.MatchString(err.Error()) {
		return nil, errReadOnly
	}
	probes := map[Privilege]string{
		Select: "SELECT 1 FROM " + name,
		Insert: "INSERT INTO " + name + " () VALUES ()",
		Update: "UPDATE " + name + " SET " + column + " = NULL",
		Delete: "DELETE FROM " + name,
		Create: "CREATE TABLE " + absent + " (n INT)",
		Alter:  "ALTER TABLE " + absent + " COMMENT ''",
		Drop:   "DROP TABLE " + absent,
	}
	for _, privilege := range privileges {
		if err := m.try(ctx, privilege, probes[privilege]); err != nil && mysqlDenied.MatchString(err.Error()) {
			denied = append(denied, privilege)
		}
	}
	return denied, ctx.Err()
}

// try changes nothing. ALTER and DROP are checked only when they run, and are aimed at a table that is not there.
func (m *mysql) try(ctx context.Context, privilege Privilege, probe string) error {
	statement, err := m.q.PrepareContext(ctx, probe)
	if err != nil {
		return err
	}
	defer statement.Close()
	if privilege == Alter || privilege == Drop {
		_, err = statement.ExecContext(ctx)
	}
	return err
}

func (m *mysql) Lock(ctx context.Context, t sqlgen.Table) error {
	const year = 365 * 24 * 60 * 60
	taken, err := m.lock(ctx, strings.ToLower(m.dialect.Name(t)), year)
	if err == nil && !taken {
		err = errors.New("the wait for another load of the table was cut short")
	}
	return err
}

func (m *mysql) Lease(ctx context.Context, name string) (bool, error) { return m.lock(ctx, name, 0) }

func (m *mysql) lock(ctx context.Context, name string, seconds int) (taken bool, err error) {
	name = fmt.Sprintf("reducegen_%x", uint64(lockKey(name)))
	if err = m.q.QueryRowContext(ctx, "SELECT GET_LOCK(?, ?) <=> 1", name, seconds).Scan(&taken); taken {
		m.locks = append(m.locks, name)
	}
	return taken, err
}

// Blame must not retry after just any error: a deadlock leaves the connection in autocommit.
func (*mysql) Blame(_ context.Context, err error, rows int, retry func(int) error) int {
	if mysqlBadRow.MatchString(err.Error()) {
		return firstToFail(rows, retry)
	}
	if match := mysqlAtRow.FindStringSubmatch(err.Error()); match != nil {
		if row, _ := strconv.Atoi(match[1]); row <= rows {
			return row - 1
		}
	}
	return -1
}

func (m *mysql) Snapshot(ctx context.Context, query string, args []any) (*sql.Rows, error) {
	return m.q.QueryContext(ctx, query, args...)
}

func (m *mysql) Tables(ctx context.Context, schema, prefix string) ([]string, error) {
	return Strings(ctx, m.q, "SELECT table_name FROM information_schema.tables WHERE table_schema = ? AND INSTR(table_name, ?) = 1", schema, prefix)
}
