package testdb

import (
	"cmp"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-sql-driver/mysql"

	"github.com/reducegen/reducegen/sqlgen"
)

// MySQL is MariaDB, or the mysqld of Oracle's MySQL that $TESTDB_MYSQLD names.
var MySQL = &Kind{scheme: "mysql", plain: "tls=false", install: installMySQL, open: openMySQL}

func installMySQL(s *Server) error {
	server, err := find(cmp.Or(os.Getenv("TESTDB_MYSQLD"), "mariadbd"), "/usr/sbin")
	if err != nil {
		return err
	}
	s.Bin, s.admin, s.crash = filepath.Dir(server), "mysql", os.Kill
	in := func(name string) string { return filepath.Join(s.dir, name) }
	files := []string{"--no-defaults", "--datadir=" + in("data"), "--tmpdir=" + s.dir}
	if !s.durable {
		files = append(files, "--innodb-flush-log-at-trx-commit=2", "--innodb-doublewrite=0", "--innodb-log-file-size=16M")
	}
	s.args = append([]string{server}, files...)
	s.args = append(s.args, "--bind-address=127.0.0.1", "--port="+s.port, "--socket="+in("socket"), "--pid-file="+in("pid"),
		"--skip-name-resolve", "--init-file="+in("users.sql"))
	if !s.durable {
		// These are settings that a load must not depend on.
		s.args = append(s.args, "--sql-mode=", "--default-time-zone=+05:30", "--max-allowed-packet=4M")
		s.args = append(s.args, "--ssl-cert="+s.Certificate(), "--ssl-key="+s.keyFile())
	}
	users := fmt.Sprintf("CREATE USER IF NOT EXISTS %s IDENTIFIED BY '%s';\nGRANT ALL ON *.* TO %[1]s WITH GRANT OPTION;\n", user, s.password)
	if err := os.WriteFile(in("users.sql"), []byte(users), 0o600); err != nil {
		return err
	}
	if !strings.HasPrefix(filepath.Base(server), "mariadb") {
		s.Dialect, s.args = sqlgen.MySQL, append(s.args, "--mysqlx=off", "--skip-log-bin")
		return s.run(append(append([]string{server}, files...), "--initialize-insecure")...)
	}
	s.Dialect = sqlgen.MariaDB
	install, err := find("mariadb-install-db", s.Bin)
	if err != nil {
		return err
	}
	return s.run(append(append([]string{install}, files...), "--skip-test-db", "--skip-name-resolve")...)
}

func openMySQL(d Database) (*sql.DB, error) {
	config := mysql.NewConfig()
	config.User, config.Passwd, config.Net, config.Addr, config.DBName = d.User, d.Password, "tcp", d.Addr, d.Name
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}
