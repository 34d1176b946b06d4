package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/runtime/output"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

const sumByRegion = `COPY (
  SELECT region, sum(cents) FROM read_csv(getenv('IN'), header = false, auto_detect = false, delim = '\t', columns = {
    region: 'VARCHAR', customer: 'BIGINT', orders: 'BIGINT', units: 'BIGINT', cents: 'BIGINT', first_day: 'VARCHAR', last_day: 'VARCHAR'})
  GROUP BY region ORDER BY region
) TO (getenv('OUT')) (FORMAT csv, DELIMITER '\t', HEADER false);`

// reads fetch every column of every row, and sum the cents of each region.
func reads(s *site) ([]harness.Contender, error) {
	totals, err := s.totals()
	if err == nil {
		err = errors.Join(s.drop(), s.loadAll(totals))
	}
	if err != nil {
		return nil, err
	}
	result := filepath.Join(s.scratch, "regions.tsv")
	reader := func(name string, work func(*site, string) error) harness.Contender {
		return harness.Contender{
			Name:   name,
			Run:    func() (harness.Timing, error) { return timed(func() error { return work(s, result) }) },
			Result: func() (string, error) { return harness.TakeResult(result) },
		}
	}
	return []harness.Contender{reader("reducegen", readAsAJob), reader(s.dumper+", then DuckDB", readWithClient)}, nil
}

func readAsAJob(s *site, result string) error {
	regions := reduce.Combine(sqldb.Select(TotalTable, s.ours(s.address)), TotalByRegion, func(into *Total, from Total) error {
		into.Cents += from.Cents
		return nil
	})
	var text []byte
	_, err := reduce.Run(context.Background(), regions, output.Each(func(t Total) error {
		text = fmt.Appendf(text, "%s\t%d\n", t.Region, t.Cents)
		return nil
	}))
	return errors.Join(err, os.WriteFile(result, text, 0o644))
}

func readWithClient(s *site, result string) error {
	dump, err := os.Create(filepath.Join(s.scratch, "dump.tsv"))
	if err != nil {
		return err
	}
	client := s.client(s, s.dump)
	client.Stdout = dump
	return errors.Join(execute(client), dump.Close(), execute(harness.DuckDB(sumByRegion, dump.Name(), result)))
}
