// Package testdb starts throw-away database servers for tests and benchmarks.
// Each listens on loopback alone, wants a password, and keeps its files in a
// temporary directory. The package knows nothing of what is loaded into them.
package testdb

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/reducegen/reducegen/sqlgen"
)

// ErrNotInstalled means that the server's programs were not found.
var ErrNotInstalled = errors.New("is not installed")

// A Kind is a product that can be started.
type Kind struct {
	scheme  string
	plain   string // the parameter of a URL that turns TLS off
	install func(*Server) error
	open    func(Database) (*sql.DB, error)
}

// A Server is a running server, whose user may do anything.
type Server struct {
	Dialect *sqlgen.Dialect
	// Bin is the directory of the server's program.
	Bin string

	kind     *Kind
	durable  bool
	dir      string
	port     string
	password string
	admin    string    // a database that is there from the start
	args     []string  // the command that runs the server
	crash    os.Signal // ends the server and its children at once
	process  *exec.Cmd
	exited   chan struct{}
}

const user = "tester"

// Start starts a server. A durable one has the product's own settings, and
// another is small, offers TLS and does not wait for the disk.
func Start(kind *Kind, durable bool) (*Server, error) {
	dir, err := os.MkdirTemp("", "testdb-")
	if err != nil {
		return nil, err
	}
	s := &Server{kind: kind, durable: durable, dir: dir, password: "pw" + rand.Text()}
	for _, step := range []func(*Server) error{(*Server).choosePort, (*Server).certify, kind.install, (*Server).Resume} {
		if err := step(s); err != nil {
			return nil, errors.Join(err, s.Stop())
		}
	}
	return s, nil
}

func (s *Server) choosePort() error {
	l, err := listen()
	if err != nil {
		return err
	}
	s.port = strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
	return l.Close()
}

func listen() (net.Listener, error) {
	return new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
}

// Crash ends the server with no chance to finish anything.
func (s *Server) Crash() {
	if s.process != nil {
		_ = s.process.Process.Signal(s.crash) // it may have ended already
		<-s.exited
		s.process = nil
	}
}

// Resume starts a server that has crashed, and waits until it answers.
func (s *Server) Resume() error {
	log, err := os.Create(filepath.Join(s.dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	cmd, err := s.command(s.args...)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	s.process, s.exited = cmd, exited
	go func() { _ = cmd.Wait(); close(exited) }()
	for deadline := time.After(time.Minute); ; {
		if err = s.exec("SELECT 1"); err == nil {
			return nil
		}
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		text, _ := os.ReadFile(log.Name())
		return fmt.Errorf("%s did not start: %w\n%s", s.args[0], err, text)
	}
}

// Stop ends the server and removes its files.
func (s *Server) Stop() error {
	s.Crash()
	return os.RemoveAll(s.dir)
}

func (s *Server) command(args ...string) (*exec.Cmd, error) {
	cmd := exec.CommandContext(context.Background(), args[0], args[1:]...)
	cmd.Dir = s.dir
	return cmd, confine(cmd, s.crash)
}

func (s *Server) run(args ...string) error {
	cmd, err := s.command(args...)
	if err != nil {
		return err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", args[0], err, out)
	}
	return nil
}

func (s *Server) exec(statement string) error {
	db, err := s.database(s.admin).Open()
	if err != nil {
		return err
	}
	defer db.Close()
	_, err = db.ExecContext(context.Background(), statement)
	return err
}

// A Database is one database of a server, as one user reaches it.
type Database struct {
	Server                     *Server
	User, Password, Addr, Name string
	// Params is the query of the URL.
	Params string
}

// NewDatabase creates an empty database.
func (s *Server) NewDatabase() (Database, error) {
	d := s.database("db_" + strconv.FormatInt(databases.Add(1), 10))
	return d, s.exec("CREATE DATABASE " + d.Name)
}

func (s *Server) database(name string) Database {
	return Database{Server: s, User: user, Password: s.password, Addr: "127.0.0.1:" + s.port, Name: name}
}

// URL returns a postgres:// or mysql:// URL, with the password.
func (d Database) URL() string {
	u := url.URL{Scheme: d.Server.kind.scheme, User: url.UserPassword(d.User, d.Password), Host: d.Addr, Path: d.Name, RawQuery: d.Params}
	return u.String()
}

// Open returns a pool, which the caller closes.
func (d Database) Open() (*sql.DB, error) { return d.Server.kind.open(d) }

// find looks for a program on PATH, and then by the patterns of where Debian puts it.
func find(program string, patterns ...string) (string, error) {
	if path, err := exec.LookPath(program); err == nil {
		return filepath.EvalSymlinks(path)
	}
	for _, pattern := range patterns {
		if found, _ := filepath.Glob(filepath.Join(pattern, program)); len(found) > 0 {
			return found[len(found)-1], nil
		}
	}
	return "", fmt.Errorf("%s %w", program, ErrNotInstalled)
}
