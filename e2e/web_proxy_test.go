//go:build unix

package e2e

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync"
)

// A webProxy is a reverse proxy with a path prefix, whose link can be stalled or cut.
type webProxy struct {
	url     string
	down    sync.RWMutex
	sockets sync.Map
	// Locking one of these holds up the bytes that go in its direction.
	toServer, toPage sync.RWMutex
}

func (s *server) webProxy() *webProxy {
	p := new(webProxy)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address("http")})
	proxy.Transport = &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(ctx, network, address)
		return stallingConn{conn, p}, err
	}}
	forward := http.StripPrefix("/mud", proxy)
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		waitFor(&p.down)
		forward.ServeHTTP(w, r)
	}))
	front.Config.ConnState = func(conn net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			p.sockets.Store(conn, nil)
		}
	}
	front.Start()
	s.t.Cleanup(front.Close)
	p.url = front.URL + "/mud/"
	return p
}

// cut closes every WebSocket, and holds new requests until meanwhile returns.
func (p *webProxy) cut(meanwhile func()) {
	holding(&p.down, func() {
		for conn := range p.sockets.Range {
			_ = conn.(net.Conn).Close()
		}
		meanwhile()
	})
}

func holding(gate *sync.RWMutex, meanwhile func()) {
	gate.Lock()
	defer gate.Unlock()
	meanwhile()
}

func waitFor(gate *sync.RWMutex) {
	gate.RLock()
	gate.RUnlock() //nolint:staticcheck // it only waits
}

// A stallingConn is the proxy's connection to the server.
type stallingConn struct {
	net.Conn
	proxy *webProxy
}

func (c stallingConn) Read(p []byte) (int, error) {
	defer waitFor(&c.proxy.toPage)
	return c.Conn.Read(p)
}

func (c stallingConn) Write(p []byte) (int, error) {
	waitFor(&c.proxy.toServer)
	return c.Conn.Write(p)
}
