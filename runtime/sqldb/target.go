package sqldb

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/sqlgen"
)

// A target is a table, a database, and how the one is to be loaded into the other.
type target struct {
	settings
	db     dbms.Database
	table  sqlgen.Table
	fields []codec.Column
}

// A survey is what the check found. As JSON it is the output's token.
type survey struct {
	RunID        string
	Staged       bool // each attempt loads a staging table
	Schema, Name string
	Columns      []dbms.Column // one for each field
	InsertsOnly  bool
	RowBytes     int
	Times        dbms.TimeFormat
}

// A load is one run into a target that has passed its check. Its table has the catalog's name.
type load struct {
	target
	survey
	filled []int // the columns that we give values for
	key    []int
	scope  int // the column of a scoped replace, or -1
	bulk   dbms.Bulk
}

func (t target) resume(token []byte) (*load, error) {
	var s survey
	if err := json.Unmarshal(token, &s); err != nil || len(s.Columns) != len(t.fields) {
		return nil, fmt.Errorf("the token %.40q is not from this output's check", token)
	}
	return t.load(s)
}

func (t target) load(s survey) (*load, error) {
	l := &load{target: t, survey: s, scope: t.column(t.scopeName)}
	l.table.Schema, l.table.Name = s.Schema, s.Name
	var shapes []dbms.Shape
	for i, field := range t.fields {
		if !field.Auto {
			l.filled, shapes = append(l.filled, i), append(shapes, s.Columns[i].Shape)
		}
	}
	for _, name := range t.table.Key {
		l.key = append(l.key, t.column(name))
	}
	if t.db.Bulk != nil && t.mode != upserting && !s.InsertsOnly {
		l.bulk = t.db.Bulk(shapes)
	}
	if l.scope >= 0 {
		if err := l.fit(&l.scopeValue, l.scope); err != nil {
			return nil, fmt.Errorf("ReplaceWhere: %w", err)
		}
	}
	return l, nil
}

func (t target) column(name string) int {
	return slices.IndexFunc(t.fields, func(c codec.Column) bool { return c.Name == name })
}

// within runs do in a session of its own.
func (t target) within(ctx context.Context, use dbms.Use, do func(*dbms.Session) error) error {
	s, err := t.db.Connect(ctx, use)
	if err != nil {
		return err
	}
	defer s.Close(ctx)
	return do(s)
}

// explain adds the table and the database to an error.
func (t target) explain(err error) error {
	if err == nil {
		return nil
	}
	name := t.table.Name
	if t.table.Schema != "" {
		name = t.table.Schema + "." + name
	}
	if t.db.Explain != nil {
		err = t.db.Explain(err)
	}
	return fmt.Errorf("table %q in %s: %w", name, t.db.Name, err)
}
