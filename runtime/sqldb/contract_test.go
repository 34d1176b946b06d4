package sqldb_test

import (
	"slices"
	"testing"

	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/reducetest"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

func TestOutputsKeepTheContract(t *testing.T) {
	on(t, everywhere, func(s *site) {
		for _, c := range []struct {
			name       string
			db         sqldb.Database
			opts       []sqldb.Option
			overwrites bool
		}{
			{"default", s.db, nil, false},
			{"append through a pool", sqldb.Pool(s.pool, s.dialect), []sqldb.Option{sqldb.Append()}, true},
			{"replace", s.db, []sqldb.Option{sqldb.Replace()}, true},
			{"upsert once", s.db, []sqldb.Option{sqldb.Upsert(), sqldb.Batch("a")}, false},
		} {
			s.Run(c.name, func(t *testing.T) {
				reducetest.CheckOutput(t, crowd(12), func() reducetest.Destination[Visitor] {
					s.exec(`DROP TABLE IF EXISTS visitors`)
					return reducetest.Destination[Visitor]{
						Output:     func() reduce.Output[Visitor] { return sqldb.Insert(VisitorTable, c.db, c.opts...) },
						Overwrites: c.overwrites,
						Read: func() []Visitor {
							if !slices.Contains(s.tables(), "visitors") {
								return nil
							}
							return s.visitors()
						},
					}
				})
			})
		}
	})
}
