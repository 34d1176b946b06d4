package testdb

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"testing"
)

var (
	databases atomic.Int64
	shared    = map[*Kind]func() (*Server, error){Postgres: share(Postgres), MySQL: share(MySQL)}
	started   sync.Map // of *Server
)

func share(kind *Kind) func() (*Server, error) {
	return sync.OnceValues(func() (*Server, error) {
		s, err := Start(kind, false)
		if err == nil {
			started.Store(s, nil)
		}
		return s, err
	})
}

// New returns an empty database on a server that the tests of a package share,
// and skips the test if there is no such server. TestMain must call [Main].
func New(t testing.TB, kind *Kind) Database {
	t.Helper()
	s, err := shared[kind]()
	if errors.Is(err, ErrNotInstalled) {
		t.Skip(err)
	}
	var d Database
	if err == nil {
		d, err = s.NewDatabase()
	}
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// Main runs the tests, and stops the servers that they have started.
func Main(m *testing.M) {
	m.Run()
	for s := range started.Range {
		if err := s.(*Server).Stop(); err != nil {
			fmt.Fprintln(os.Stderr, err)
		}
	}
}
