// Package mysql loads tables in MySQL and MariaDB, with go-sql-driver's prepared
// statements. It owns how to connect, and leaves the load itself to package sqldb.
package mysql

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/reducegen/reducegen/runtime/codec"
	"github.com/reducegen/reducegen/runtime/internal/dbms"
	"github.com/reducegen/reducegen/runtime/reduce"
	"github.com/reducegen/reducegen/runtime/sqldb"
	"github.com/reducegen/reducegen/sqlgen"
)

var setting = regexp.MustCompile(`^\w+=\d+$`)

var errSyntax = errors.New("the URL cannot be parsed; write mysql://user:password@host:port/database, with any punctuation in the password percent-encoded")

// Insert returns an output that loads a table in the database at a [URL].
func Insert[T any](table *codec.Table[T], url string, opts ...sqldb.Option) reduce.Output[T] {
	return sqldb.Insert(table, URL(url), opts...)
}

// URL returns a database for the functions of package sqldb. It takes
// mysql://user:password@host:port/database?name=value. The parameters are the
// driver's, such as tls=true (the default is preferred), socket=PATH, and session
// variables that take a number. Without a password it uses $MYSQL_PWD.
func URL(url string) sqldb.Database {
	db := sqldb.Database{Name: "MySQL", Dialect: sqlgen.MySQL, Remote: true, Explain: explain}
	config, err := parse(url)
	if err == nil {
		db.Name = "mysql://" + config.Addr + "/" + config.DBName
	}
	db.Open = func(context.Context, dbms.Use) (*sql.DB, error) {
		if err != nil {
			return nil, err
		}
		connector, err := mysql.NewConnector(config)
		if err != nil {
			return nil, err
		}
		return sql.OpenDB(connector), nil
	}
	return db
}

func parse(text string) (*mysql.Config, error) {
	if err := dbms.RefuseStrayPassword(text); err != nil {
		return nil, err
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "mysql" && u.Scheme != "mariadb" || u.Opaque != "" {
		return nil, errSyntax // the parser's own error would show the password
	}
	params, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return nil, errSyntax
	}
	address := "tcp(" + net.JoinHostPort(cmp.Or(u.Hostname(), "localhost"), cmp.Or(u.Port(), "3306")) + ")"
	if socket := params.Get("socket"); socket != "" {
		address = "unix(" + socket + ")"
	}
	user := cmp.Or(u.User.Username(), params.Get("user"))
	password, _ := u.User.Password()
	password = cmp.Or(password, params.Get("password"), os.Getenv("MYSQL_PWD"))
	for _, ours := range []string{"socket", "user", "password", "strict", "charset", "collation"} {
		params.Del(ours) // a load is always strict, and Go's strings are sent as they are
	}
	if !params.Has("tls") && strings.HasPrefix(address, "tcp") {
		params.Set("tls", "preferred")
	}
	params.Set("autocommit", "1") // a staging table is loaded outside any transaction
	config, err := mysql.ParseDSN("@" + address + "/?" + params.Encode())
	if err != nil {
		return nil, err
	}
	for name, value := range config.Params { // the driver would paste these into a SET statement
		if !setting.MatchString(name + "=" + value) {
			return nil, fmt.Errorf("the parameter %.40q is neither go-sql-driver's nor a variable set to a number; for TLS write tls=true", name)
		}
	}
	config.User, config.Passwd, config.DBName = user, password, strings.TrimPrefix(u.Path, "/")
	config.ParseTime, config.Loc = true, time.UTC
	config.MaxAllowedPacket = 0 // ask the server
	config.Timeout = cmp.Or(config.Timeout, 30*time.Second)
	config.Logger = &mysql.NopLogger{}
	return config, nil
}

// explain gives the meaning of the error that sqlgen's upsert provokes. No NULL that we send gets that far.
func explain(err error) error {
	const cannotBeNull = 1048
	if cause, ok := errors.AsType[*mysql.MySQLError](err); ok && cause.Number == cannotBeNull {
		return fmt.Errorf("%w; in an upsert this means that a row collides with one that has a different key, "+
			"by another unique index or by a collation that ignores case or spaces", err)
	}
	return err
}
