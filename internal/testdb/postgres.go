package testdb

import (
	"database/sql"
	"os"
	"path/filepath"
	"syscall"

	_ "github.com/jackc/pgx/v5/stdlib" // the driver "pgx"

	"github.com/reducegen/reducegen/sqlgen"
)

// Postgres is PostgreSQL.
var Postgres = &Kind{
	scheme:  "postgres",
	plain:   "sslmode=disable",
	install: installPostgres,
	open:    func(d Database) (*sql.DB, error) { return sql.Open("pgx", d.URL()) },
}

func installPostgres(s *Server) error {
	initdb, err := find("initdb", "/usr/lib/postgresql/*/bin")
	if err != nil {
		return err
	}
	s.Dialect, s.Bin, s.admin, s.crash = sqlgen.Postgres, filepath.Dir(initdb), "postgres", syscall.SIGQUIT
	s.args = []string{filepath.Join(s.Bin, "postgres"), "-D", "data", "-h", "127.0.0.1", "-p", s.port, "-k", ""}
	if !s.durable {
		// The zone is one that a load must not depend on.
		s.args = append(s.args, "--fsync=off", "--shared_buffers=32MB", "--timezone=Asia/Kolkata")
		s.args = append(s.args, "--ssl=on", "--ssl_cert_file="+s.Certificate(), "--ssl_key_file="+s.keyFile())
	}
	if err := os.WriteFile(filepath.Join(s.dir, "password"), []byte(s.password), 0o600); err != nil {
		return err
	}
	return s.run(initdb, "-D", "data", "-U", user, "--pwfile=password", "--auth=md5", "--encoding=UTF8", "--locale=C", "--no-sync")
}
