package main

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/runtime/input"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

// gormBatch is the fastest of 100, 250, 1000 and 4000 rows, on each database.
const gormBatch = 1000

// loads go from a slice to a keyed table, in one transaction.
func loads(s *site, prepare func() error) ([]harness.Contender, error) {
	totals, err := s.totals()
	if err != nil {
		return nil, err
	}
	orm, err := gorm.Open(s.gorm(s.pool), &gorm.Config{PrepareStmt: true, Logger: logger.Discard})
	return []harness.Contender{
		s.writer("reducegen", prepare, func() error { return s.loadAll(totals) }),
		s.writer("GORM CreateInBatches", s.create, func() error { return orm.CreateInBatches(totals, gormBatch).Error }),
	}, err
}

func (s *site) loadAll(totals []Total) error {
	return sqldb.Load(context.Background(), TotalTable, s.ours(s.address), slices.Values(totals))
}

// totals returns the result of the sales job.
func (s *site) totals() (totals []Total, err error) {
	result := filepath.Join(s.scratch, "totals")
	written := execute(exec.Command(s.sales, "-in", s.orders, "-out", "csv:"+result, "-mode", "replace"))
	_, err = reduce.Run(context.Background(), input.CSV(TotalRecord, result), output.Each(func(t Total) error {
		totals = append(totals, t)
		return nil
	}))
	return totals, errors.Join(written, err)
}
