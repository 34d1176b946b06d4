package main

import (
	"database/sql"
	"net"
	"os/exec"

	gormmysql "gorm.io/driver/mysql"
	gormpostgres "gorm.io/driver/postgres"
	gormsqlite "gorm.io/driver/sqlite"
	"gorm.io/gorm"

	"github.com/reducegen/reducegen/internal/testdb"
	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/runtime/sqlite"
)

// A system is a kind of database, and the ways in which each contender reaches it.
type system struct {
	name string
	kind *testdb.Kind // nil for a file
	ours func(address string) sqldb.Database

	gorm func(*sql.DB) gorm.Dialector

	// client runs the maker's own client.
	client         func(s *site, statement string) *exec.Cmd
	loader, dumper string // the client's ways to load and dump, in a table of results
	load           string // fills the table from result.tsv
	dump           string // prints the table as tab-separated text
	timeOfDay      string // how a day ends in result.tsv
}

var systems = []system{
	{
		name: "postgres", kind: testdb.Postgres, ours: postgres.URL,
		gorm:   func(db *sql.DB) gorm.Dialector { return gormpostgres.New(gormpostgres.Config{Conn: db}) },
		client: psql, loader: `psql \copy`, dumper: `psql \copy`,
		load: `\copy sales FROM result.tsv`, dump: `\copy sales TO STDOUT`, timeOfDay: "T00:00:00Z",
	},
	{
		name: "mysql", kind: testdb.MySQL, ours: mysql.URL,
		gorm:   func(db *sql.DB) gorm.Dialector { return gormmysql.New(gormmysql.Config{Conn: db}) },
		client: mariadb, loader: "LOAD DATA LOCAL", dumper: "mariadb --quick",
		load: `LOAD DATA LOCAL INFILE 'result.tsv' INTO TABLE sales`, dump: `SELECT * FROM sales`,
	},
	{
		name: "sqlite", ours: sqlite.File,
		gorm:   func(db *sql.DB) gorm.Dialector { return gormsqlite.New(gormsqlite.Config{Conn: db}) },
		client: sqlite3, loader: "sqlite3 .import", dumper: "sqlite3",
		load: `.import result.tsv sales`, dump: `SELECT * FROM sales`, timeOfDay: "T00:00:00.000000000Z",
	},
}

func psql(s *site, statement string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(s.server.Addr)
	return s.command("psql", "-X", "-q", "-h", host, "-p", port, "-U", s.server.User, "-c", statement, s.server.Name)
}

func mariadb(s *site, statement string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(s.server.Addr)
	return s.command("mariadb", "--no-defaults", "--local-infile", "--quick", "--skip-column-names",
		"-h", host, "-P", port, "-u", s.server.User, "-e", statement, s.server.Name)
}

func sqlite3(s *site, statement string) *exec.Cmd {
	return s.command("sqlite3", "-bail", "-tabs", s.address, statement)
}
