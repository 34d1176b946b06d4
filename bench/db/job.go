package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/reducegen/reducegen/bench/internal/harness"
	"github.com/reducegen/reducegen/bench/workloads"
	"github.com/reducegen/reducegen/sqlgen"
)

// jdbcDriver is from Debian's libpostgresql-jdbc-java.
const jdbcDriver = "/usr/share/java/postgresql.jar"

// jobs go from the orders to a keyed table of their totals. Our table is as
// prepare leaves it, and the peers are given an empty one.
func jobs(s *site, prepare func() error) ([]harness.Contender, error) {
	out := strings.Replace(s.address, ":"+s.server.Password+"@", "@", 1)
	if s.kind == nil {
		out = "sqlite:" + s.address
	}
	all := []harness.Contender{
		s.writer("reducegen", prepare, func() error { return execute(s.command(s.sales, "-in", s.orders, "-out", out)) }),
		s.writer("DuckDB, then "+s.loader, s.create, s.duckDBThenClient),
	}
	if s.dialect != sqlgen.Postgres {
		return all, nil
	}
	create, addKey := s.dialect.CreateKeyLast(table)
	all = append(all, s.writer("DuckDB, then "+s.loader+", then the key",
		func() error { return errors.Join(s.drop(), s.exec(create)) },
		func() error { return errors.Join(s.duckDBThenClient(), s.exec(addKey)) }))
	if _, err := os.Stat(jdbcDriver); err != nil || !harness.Installed("spark-submit") {
		return all, nil //nolint:nilerr // a peer that is not installed is left out
	}
	classPath, err := s.dir.Hadoop()
	hadoop := s.writer("Hadoop", s.create, func() error {
		jdbc := "jdbc:postgresql://" + s.server.Addr + "/" + s.server.Name + "?reWriteBatchedInserts=true&user=" + s.server.User
		return execute(s.command("java", "-cp", classPath+":"+jdbcDriver, "HadoopJobs", "salesdb", s.orders, jdbc))
	})
	hadoop.Once = true
	return append(all, hadoop), err
}

func (s *site) duckDBThenClient() error {
	script := strings.ReplaceAll(workloads.SQL("sales"), "T00:00:00Z", s.timeOfDay)
	if err := execute(harness.DuckDB(script, s.orders, filepath.Join(s.scratch, "result.tsv"))); err != nil {
		return err
	}
	return execute(s.client(s, s.load))
}

func execute(cmd *exec.Cmd) error {
	_, err := harness.Time(cmd)
	return err
}
