package sqldb_test

import (
	"crypto/tls"
	"crypto/x509"
	"os"
	"path/filepath"
	"strings"
	"testing"

	driver "github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/reducegen/reducegen/runtime/mysql"
	"github.com/reducegen/reducegen/runtime/postgres"
	"github.com/reducegen/reducegen/runtime/sqldb"
)

func (s *site) withoutPassword() string {
	return strings.Replace(s.address, ":"+s.server.Password, "", 1)
}

func TestWaysToGiveAPassword(t *testing.T) {
	on(t, servers, func(s *site) {
		s.db = database(s.withoutPassword())
		require.Error(s, s.checkError())

		s.db = database(s.withoutPassword() + "?password=" + s.server.Password)
		require.NoError(s, s.checkError())

		s.Setenv(s.pick("PGPASSWORD", "MYSQL_PWD", ""), s.server.Password)
		s.db = database(s.withoutPassword())
		require.NoError(s, s.checkError())
	})
}

func TestPostgresPasswordFileAndPairs(t *testing.T) {
	s, file := newSite(t, onPostgres), filepath.Join(t.TempDir(), "pgpass")
	require.NoError(s, os.WriteFile(file, []byte("*:*:*:*:"+s.server.Password), 0o600))
	s.Setenv("PGPASSFILE", file)
	host, port, _ := strings.Cut(s.server.Addr, ":")
	s.db = postgres.URL("host=" + host + " port=" + port + " user=" + s.server.User + " dbname=" + s.server.Name)
	s.createVisitors(ann)
}

func TestPasswordsAreNeverShown(t *testing.T) {
	on(t, servers, func(s *site) {
		secret, name := s.server.Password, s.server.Name
		for _, spoil := range [][2]string{
			{secret, secret + "x"}, {secret, "%zz" + secret}, {secret, secret + "/" + secret}, {secret, "1#" + secret},
			{secret, "a@" + secret}, {secret, secret + " ?"}, {s.server.Addr, "127.0.0.1:port"}, {name, "absent"},
			{name, name + "&password=" + secret}, {name, name + ";Pwd=" + secret}, {name, name + "?passwd=" + secret},
			{name, name + s.pick("?sslmode=require", "?tls=true", "") + "?password=" + secret},
			{name, name + "?password=" + secret + s.pick("&sslmode=odd", "&tls=odd", "")},
		} {
			s.db = database(strings.Replace(s.address, spoil[0], spoil[1], 1))
			err := s.checkError()
			require.Error(s, err)
			assert.NotContains(s, err.Error(), secret)
		}
	})
}

func TestTLS(t *testing.T) {
	on(t, servers, func(s *site) {
		certificate, err := os.ReadFile(s.server.Server.Certificate())
		require.NoError(s, err)
		trusted := x509.NewCertPool()
		require.True(s, trusted.AppendCertsFromPEM(certificate))
		require.NoError(s, driver.RegisterTLSConfig("ours", &tls.Config{RootCAs: trusted}))

		encrypted := func(params string) bool {
			query := s.pick(`SELECT '' AS "user", ssl::int AS clicks FROM pg_stat_ssl WHERE pid = pg_backend_pid()`,
				`SELECT '' AS user, variable_value <> '' AS clicks FROM `+s.statusSchema()+`.session_status WHERE variable_name = 'Ssl_cipher'`, "")
			return collect(s, sqldb.Query(VisitorTable, database(s.address+params), query))[0].Clicks == 1
		}
		assert.True(s, encrypted(""), "it is used if it is offered")
		assert.False(s, encrypted(s.pick("?sslmode=disable", "?tls=false", "")))
		assert.True(s, encrypted(s.pick("?sslmode=verify-full&sslrootcert="+s.server.Server.Certificate(), "?tls=ours", "")))

		s.db = database(s.address + s.pick("?sslmode=verify-full", "?tls=true", ""))
		assert.ErrorContains(s, s.checkError(), "certificate signed by unknown authority")
	})
}

func (s *site) statusSchema() string {
	if s.dialect.String() == "mariadb" {
		return "information_schema"
	}
	return "performance_schema"
}

func TestMySQLParameters(t *testing.T) {
	s := newSite(t, onMySQL)
	s.db = mysql.URL(strings.Replace(s.address, "mysql", "mariadb", 1) + "?strict=true&charset=latin1&autocommit=0&innodb_lock_wait_timeout=5")
	require.NoError(s, s.loadParts([][]Visitor{{{"é", 1}}}))
	require.Equal(s, []Visitor{{"é", 1}}, s.visitors())

	for _, params := range []string{"ssl-mode=REQUIRED", "useSSL=false", "wait_timeout=(SELECT+1)"} {
		s.db = mysql.URL(s.address + "?" + params)
		assert.ErrorContains(s, s.checkError(), "is neither go-sql-driver's nor a variable")
	}
}
