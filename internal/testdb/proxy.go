package testdb

import (
	"bytes"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// A Cut says when a proxy breaks a connection. It does so once.
type Cut struct {
	// At is text that the client sends.
	At string
	// Deliver lets the server have it, so that only the reply is lost.
	Deliver bool
	// Then, if set, is called before the client finds out.
	Then func()
}

// Through returns the database as it is reached through a proxy that makes the
// cut. The test fails if the time for it never comes.
func (d Database) Through(t testing.TB, cut Cut) Database {
	t.Helper()
	l, err := listen()
	if err != nil {
		t.Fatal(err)
	}
	p := &proxy{Cut: cut, server: d.Addr}
	p.relays.Go(func() {
		for client, err := l.Accept(); err == nil; client, err = l.Accept() {
			p.relays.Go(func() { p.relay(t, client) })
		}
	})
	t.Cleanup(func() {
		_ = l.Close()
		p.relays.Wait()
		if !p.made.Load() {
			t.Errorf("the client never sent %q", cut.At)
		}
	})
	d.Addr, d.Params = l.Addr().String(), d.Server.kind.plain // the proxy has to read
	return d
}

type proxy struct {
	Cut
	server string
	made   atomic.Bool
	relays sync.WaitGroup
}

func (p *proxy) relay(t testing.TB, client net.Conn) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(t.Context(), "tcp", p.server)
	if err != nil {
		return
	}
	defer server.Close()
	var cutting atomic.Bool
	p.relays.Go(func() {
		defer server.Close()
		forward(client, server, func([]byte) bool { return !cutting.Load() })
		if cutting.Load() && p.Then != nil {
			p.Then()
		}
		_ = client.Close()
	})
	forward(server, client, func(data []byte) bool {
		if bytes.Contains(data, []byte(p.At)) && !p.made.Swap(true) {
			cutting.Store(true)
			return p.Deliver
		}
		return true
	})
	if cutting.Load() {
		_ = server.Close()
		_, _ = io.Copy(io.Discard, client) // until the other half has closed it
	}
}

// forward copies until either side fails, or pass refuses what was read.
func forward(to io.Writer, from io.Reader, pass func([]byte) bool) {
	buf := make([]byte, 64<<10)
	for {
		n, err := from.Read(buf)
		if err != nil || !pass(buf[:n]) {
			return
		}
		if _, err := to.Write(buf[:n]); err != nil {
			return
		}
	}
}
