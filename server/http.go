package server

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/socket"
)

const (
	requestTimeout  = 10 * time.Second
	webWriteTimeout = 2 * requestTimeout
	// noWriteTimeout is for the metrics port, where a profile takes as long as its caller asks.
	noWriteTimeout = 0
	maxHeaderBytes = 16 << 10
	// httpConnsPerPlayer multiplies --max-per-ip for HTTP, because a browser opens several connections for one page.
	httpConnsPerPlayer = 4
)

// serveHTTP serves handler until the listener is closed. It uses TLS unless tlsConfig is nil.
func (s *services) serveHTTP(listener net.Listener, handler http.Handler, writeTimeout time.Duration, tlsConfig *tls.Config) {
	limits := &httpLimits{
		direct: connlimit.Limiter{
			MaxOpen:       s.config.MaxLogins,
			MaxPerAddress: httpConnsPerPlayer * s.config.MaxPerIP,
			Metrics:       s.host.Metrics,
		},
		proxied:        connlimit.Limiter{MaxOpen: s.config.MaxLogins, Metrics: s.host.Metrics},
		trustedProxies: s.config.TrustedProxies,
		usesTLS:        tlsConfig != nil,
	}
	httpServer := &http.Server{
		Handler:        handler,
		MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout:    requestTimeout,
		WriteTimeout:   writeTimeout,
		IdleTimeout:    requestTimeout,
		ConnState:      limits.track,
		ErrorLog:       slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	listener = socket.ThrottleListener(listener, s.config.limitsRate())
	if tlsConfig != nil {
		listener = tls.NewListener(listener, tlsConfig)
	}
	_ = httpServer.Serve(listener) // Serve always returns an error when the listener is closed.

	ctx, cancel := context.WithTimeout(context.Background(), socket.LingerTime)
	defer cancel()
	if err := httpServer.Shutdown(ctx); err != nil {
		_ = httpServer.Close()
	}
}

// httpLimits counts the connections to one HTTP listener. They are counted apart from the players' connections until
// they become WebSockets.
type httpLimits struct {
	direct connlimit.Limiter
	// proxied has no limit for each address, because all of a proxy's clients share the proxy's address.
	proxied        connlimit.Limiter
	trustedProxies ranges
	usesTLS        bool
	// slots maps each admitted net.Conn to its *connlimit.Slot.
	slots sync.Map
}

// track is the ConnState hook of an http.Server.
func (l *httpLimits) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		l.admit(conn)
	case http.StateHijacked, http.StateClosed:
		if slot, wasAdmitted := l.slots.LoadAndDelete(conn); wasAdmitted {
			slot.(*connlimit.Slot).Release()
		}
	}
}

func (l *httpLimits) admit(conn net.Conn) {
	address := remoteIP(conn)
	limiter := &l.direct
	if l.trustedProxies.contains(address) {
		limiter = &l.proxied
	}
	slot, refusal := limiter.Acquire(address)
	if slot != nil {
		l.slots.Store(conn, slot)
		return
	}
	// A TLS client is not told the reason, because the handshake would hold up the accept loop.
	if !l.usesTLS {
		_, _ = conn.Write([]byte("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n" + refusal + "\n"))
	}
	_ = conn.Close()
}

// clientAddress returns the address that a request came from. It reads X-Forwarded-For from the end, and stops at the
// first address that is not a trusted proxy, because the client could have written any of the earlier ones.
func (s webServer) clientAddress(r *http.Request) netip.Addr {
	address := ipOf(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !s.config.TrustedProxies.contains(address) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return address
}

// parseHop reads one entry of X-Forwarded-For. Some load balancers add a port to the address, or put it in brackets.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}
