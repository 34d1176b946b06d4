package sqldb

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reducegen/reducegen/runtime/internal/dbms"
)

var errHasRows = errors.New("it already has rows; choose append, replace or upsert")

// check compares the target with the database, and changes nothing there but
// to clear away what dead runs have left.
func (t target) check(ctx context.Context, s *dbms.Session, staged bool) (*load, error) {
	traits := s.Traits()
	if err := together(append(t.callFaults(), traits.Dialect.Validate(t.table))); err != nil {
		return nil, err
	}
	live, err := s.Inspect(ctx, t.table)
	if err != nil {
		return nil, err
	}
	if live.Fault != "" {
		return nil, errors.New(live.Fault)
	}
	columns, faults := t.match(live)
	faults = append(faults, t.modeFaults(live)...)
	faults = append(faults, t.accessFaults(ctx, s, live, t.privileges(live, traits, staged))...)
	faults = append(faults, t.ledgerFaults(ctx, s, live)...)
	if err := together(faults); err != nil {
		return nil, err
	}
	l, err := t.load(survey{
		RunID: newID(), Staged: staged, Schema: live.Schema, Name: live.Name, Columns: columns,
		InsertsOnly: live.InsertsOnly, RowBytes: traits.StatementBytes, Times: traits.Times,
	})
	if err != nil {
		return nil, err
	}
	l.sweep(ctx, s)
	if live.Exists {
		err = l.checkRows(ctx, s)
	}
	return l, err
}

// checkRows finds early what the transaction would find once the job's work is done.
func (l *load) checkRows(ctx context.Context, s *dbms.Session) error {
	var rowsErr error
	if l.mode == fresh {
		rowsErr = l.refuseRows(ctx, s, "", errHasRows)
	}
	// The ledger comes second, in case the rows are those of a racing run of this batch.
	if err := l.refuseRepeat(ctx, s); err != nil {
		return err
	}
	return rowsErr
}

// refuseRows returns refusal if the table has rows, or in a scoped replace, rows in the scope.
func (l *load) refuseRows(ctx context.Context, s *dbms.Session, locking string, refusal error) error {
	where, values := l.where()
	rows, err := dbms.Strings(ctx, s, s.Traits().Dialect.Exists(l.table, where...)+locking, values...)
	if len(rows) > 0 {
		return refusal
	}
	return err
}

func (t target) callFaults() []error {
	faults := slices.Clone(t.faults)
	if len(t.table.Filled()) == 0 {
		faults = append(faults, errors.New("the database fills every column, so there is nothing to load"))
	}
	unfilled := func(name string) bool { return t.column(name) < 0 || t.fields[t.column(name)].Auto }
	if t.mode == upserting && (len(t.table.Key) == 0 || slices.ContainsFunc(t.table.Key, unfilled)) {
		faults = append(faults, errors.New("an upsert needs a key that the job fills; set key= in the table directive"))
	}
	if t.scopeName != "" && unfilled(t.scopeName) {
		faults = append(faults, fmt.Errorf("ReplaceWhere: %q is not a column that the job fills", t.scopeName))
	}
	return faults
}

// match finds the column of each field.
func (t target) match(live *dbms.Table) (columns []dbms.Column, faults []error) {
	columns = make([]dbms.Column, len(t.fields))
	for _, c := range live.Columns {
		i := t.column(c.Name)
		if i >= 0 {
			columns[i] = c
		}
		switch {
		case i >= 0 && !t.fields[i].Auto:
		case c.Barred != "":
			faults = append(faults, fmt.Errorf("the user lacks the USAGE privilege for the sequence %q of column %q; grant it", c.Barred, c.Name))
		case !c.Null && !c.Optional && !c.Computed:
			faults = append(faults, fmt.Errorf("column %q needs a value and no field gives one; add a field, or give it a default", c.Name))
		}
	}
	for i, field := range t.fields {
		var fault string
		switch c := columns[i]; {
		case c.Name == "":
			fault = `is missing; add it, or tag the field db:"-"`
		case field.Auto:
		case c.Computed:
			fault = `is filled by the database; add ",auto" to the field's db tag`
		case !field.Valuer && !c.Class.Holds(t.table.Columns[i].Kind):
			fault = fmt.Sprintf("is %s, which cannot hold %s values; change one of the types", c.Type, field.Kind)
		}
		if fault != "" {
			faults = append(faults, fmt.Errorf("column %q (field %s) %s", field.Name, field.Field, fault))
		}
	}
	return columns, faults
}

func (t target) modeFaults(live *dbms.Table) (faults []error) {
	isKey := func(index []string) bool {
		return slices.Equal(slices.Sorted(slices.Values(index)), slices.Sorted(slices.Values(t.table.Key)))
	}
	if t.mode == upserting && live.Exists && !slices.ContainsFunc(live.Uniques, isKey) {
		faults = append(faults, fmt.Errorf("an upsert needs a primary key on %q, or a unique index with the columns NOT NULL; add one", t.table.Key))
	}
	if t.mode == replacing && len(live.Cascades) > 0 {
		faults = append(faults, fmt.Errorf("a replace would cascade to the rows of %q by a foreign key; choose upsert", live.Cascades))
	}
	if t.db.Tx != nil && live.StaleReads && (t.mode == fresh || t.mode == replacing) {
		faults = append(faults, errors.New("the transaction cannot see rows committed since it began; make it READ COMMITTED, or choose append or upsert"))
	}
	return faults
}

func (t target) privileges(live *dbms.Table, traits dbms.Traits, staged bool) []dbms.Privilege {
	needs := map[mode][]dbms.Privilege{
		fresh:     {dbms.Insert, dbms.Select},
		appending: {dbms.Insert},
		replacing: {dbms.Insert, dbms.Select, dbms.Delete},
		upserting: {dbms.Insert, dbms.Select, dbms.Update},
	}[t.mode]
	switch {
	case !live.Exists && traits.DDLCommits: // it is loaded under another name
		return append(needs, dbms.Create, dbms.Alter, dbms.Drop)
	case staged:
		return append(needs, dbms.Create, dbms.Drop)
	case !live.Exists:
		return append(needs, dbms.Create)
	}
	return needs
}

func (t target) accessFaults(ctx context.Context, s *dbms.Session, live *dbms.Table, needs []dbms.Privilege) []error {
	if !live.Exists && t.db.Tx != nil && s.Traits().DDLCommits {
		return []error{fmt.Errorf("%q is missing, and to create it would commit the caller's transaction; create it first", live.Name)}
	}
	denied, err := s.Denied(ctx, live, needs)
	faults := []error{err}
	for _, privilege := range denied {
		faults = append(faults, fmt.Errorf("the user lacks the %s privilege for %q; grant it", privilege, live.Name))
	}
	return faults
}

// together makes one error of those that are not nil, with a line for each if there are several.
func together(faults []error) error {
	faults = slices.Compact(slices.DeleteFunc(faults, func(err error) bool { return err == nil }))
	if len(faults) <= 1 {
		return errors.Join(faults...)
	}
	lines := strings.ReplaceAll(errors.Join(faults...).Error(), "\n", "\n\t")
	return fmt.Errorf("%d problems:\n\t%s", len(faults), lines)
}
