package sqldb

import (
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/reducegen/reducegen/runtime/codec"
)

// An Option changes how a table is loaded.
type Option func(*settings)

type settings struct {
	mode       mode
	batch      string
	allowEmpty bool
	scopeName  string // the column of ReplaceWhere
	scopeValue codec.Cell
	faults     []error
}

type mode string

const (
	fresh     mode = ""
	appending mode = "append"
	replacing mode = "replace"
	upserting mode = "upsert"
)

// Append adds the rows to those that the table has.
func Append() Option { return appending.choose }

// Replace deletes the table's rows in the transaction that inserts the new ones.
func Replace() Option { return replacing.choose }

// Upsert updates the rows whose key is in the table, and inserts the others.
// Of two rows with one key, the later wins.
func Upsert() Option { return upserting.choose }

// ReplaceWhere is [Replace] for the rows in which a column has one value, such
// as a day. A row that has any other value there fails the load.
func ReplaceWhere(column string, value any) Option {
	return func(s *settings) {
		replacing.choose(s)
		v, err := driver.DefaultParameterConverter.ConvertValue(value)
		switch {
		case err != nil:
		case v == nil, column == "":
			err = errors.New("it needs a column, and a value that is not NULL")
		case s.scopeName != "":
			err = errors.New("it may be given only once")
		default:
			s.scopeName, err = column, s.scopeValue.Scan(v)
		}
		if err != nil {
			s.faults = append(s.faults, fmt.Errorf("ReplaceWhere: %w", err))
		}
	}
}

// AllowEmpty lets a replace delete rows when there are none to put in their place.
func AllowEmpty() Option { return func(s *settings) { s.allowEmpty = true } }

// Batch loads the table once under this id, however often the job is run. A
// repeat changes nothing, and ends with reduce.ErrAlreadyDone.
func Batch(id string) Option {
	return func(s *settings) {
		s.batch = id
		if id == "" || len(id) > 255 || !utf8.ValidString(id) || strings.Contains(id, "\x00") {
			s.faults = append(s.faults, fmt.Errorf("the batch id %.60q must be 1 to 255 bytes of UTF-8, without NUL", id))
		}
	}
}

func (m mode) choose(s *settings) {
	if s.mode != fresh && s.mode != m {
		s.faults = append(s.faults, fmt.Errorf("both %s and %s were chosen; choose one", s.mode, m))
	}
	s.mode = m
}
