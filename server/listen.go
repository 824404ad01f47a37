package server

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/pires/go-proxyproto"

	"catacomb/internal/ops/control"
	"catacomb/internal/wire"
	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/datadir"
	"catacomb/server/internal/socket"
	"catacomb/session"
)

const (
	proxyHeaderTimeout = 2 * time.Second
	acceptRetryDelay   = 100 * time.Millisecond
)

// These take the place of a flag's name for the two Unix sockets in the data directory.
const (
	adminFlag = control.AdminSocket
	relayFlag = control.RelaySocket
)

// An endpoint is one open listener, with the loop that serves it.
type endpoint struct {
	net.Listener
	// flag is the name of the flag that sets the listener's address, such as "ssh", and address is its value.
	flag, address string
	// serve returns when the listener is closed.
	serve func()
}

// A port is a listener that the configuration asks for.
type port struct {
	flag, address string
	serve         func(net.Listener)
}

// A serveFunc serves one connection that is within the limits, and returns when the connection has ended.
type serveFunc func(conn net.Conn, slot *connlimit.Slot)

// A refuseFunc tells a client, in the client's own protocol, why it cannot connect.
type refuseFunc func(conn net.Conn, reason string)

// ports returns the listeners that are not turned off.
func (s *server) ports() []port {
	config := s.config
	web := func(tlsConfig *tls.Config) func(net.Listener) {
		return func(l net.Listener) { s.serveHTTP(l, webServer{s.services}.handler(), webWriteTimeout, tlsConfig) }
	}
	all := []port{
		{adminFlag, addressDefault, func(l net.Listener) { s.acceptLoop(l, s.serveControl) }},
		{relayFlag, addressDefault, func(l net.Listener) { s.acceptLoop(l, s.serveRelayed) }},
		{"ssh", config.bindAddress(config.SSH, "2222"), func(l net.Listener) { s.playerLoop(s.serveSSH, refuseSSH)(l) }},
		{"telnet", config.bindAddress(config.Telnet, "2323"), s.playerLoop(s.newTelnetServer(), refuseTelnet)},
		{"telnet-tls", config.TelnetTLS, s.playerLoop(s.serveTelnetTLS, s.refuseTelnetTLS)},
		{"http", config.bindAddress(config.HTTP, "2280"), web(nil)},
		{"https", config.httpsAddress(), web(s.webTLS())},
		{"metrics", config.Metrics, func(l net.Listener) { s.serveHTTP(l, s.metricsHandler(), noWriteTimeout, nil) }},
	}
	return slices.DeleteFunc(all, func(p port) bool { return !isOn(p.address) })
}

// listen opens every listener that is not yet open, but does not accept connections. A port in use is thus found before anyone joins.
func (s *server) listen() error {
	if !s.takeover.isAfterRestart {
		if err := control.MakeFolder(s.config.Data); err != nil {
			return datadir.WriteError(s.config.Data, err)
		}
	}
	for _, p := range s.ports() {
		if s.endpoint(p.flag) != nil {
			continue
		}
		listener, err := s.openPort(p)
		if errors.Is(err, syscall.EADDRINUSE) && s.takeover.willFreePortOf(p.address) {
			continue
		}
		if err != nil {
			return s.explainListenError(p.flag, p.address, err)
		}
		opened := &endpoint{Listener: listener, flag: p.flag, address: p.address, serve: func() { p.serve(listener) }}
		s.endpoints = append(s.endpoints, opened)
	}
	return nil
}

func (s *server) openPort(p port) (net.Listener, error) {
	if file := s.takeover.takeSocket(p.flag, p.address); file != nil {
		defer file.Close()
		return net.FileListener(file)
	}
	if p.flag == adminFlag || p.flag == relayFlag {
		return control.Listen(s.config.Data, p.flag)
	}
	return net.Listen("tcp", p.address)
}

// endpoint returns the open listener for a flag, or nil.
func (s *server) endpoint(flag string) *endpoint {
	for _, e := range s.endpoints {
		if e.flag == flag {
			return e
		}
	}
	return nil
}

func (s *server) explainListenError(flag, address string, err error) error {
	switch {
	case flag == adminFlag, flag == relayFlag:
		return datadir.WriteError(s.config.Data, err)
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("cannot listen on %s: the address is already in use; stop what uses it, or choose another port with --%s",
			address, flag)
	case errors.Is(err, fs.ErrPermission) && flag == "https" && s.config.Domain != "":
		return fmt.Errorf("cannot listen on %s: permission denied; --domain needs port 443, so give mud the capability "+
			"CAP_NET_BIND_SERVICE, or forward that port to one that you give with --https", address)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot listen on %s: permission denied; choose a port above 1023 with --%s", address, flag)
	}
	return fmt.Errorf("cannot listen on %q (%s); give --%s as HOST:PORT, such as localhost:4000, or off",
		address, strings.TrimPrefix(err.Error(), "listen tcp: "), flag)
}

func (s *server) closeListeners() (err error) {
	for _, e := range s.endpoints {
		if closeErr := e.Close(); !errors.Is(closeErr, net.ErrClosed) {
			err = errors.Join(err, closeErr)
		}
	}
	return err
}

// acceptLoop serves each connection on a goroutine of its own, until the listener is closed.
func (s *server) acceptLoop(listener net.Listener, serve func(net.Conn)) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// The process has most likely run out of file descriptors, so it must wait for connections to close.
			s.log.Error("cannot accept a connection", "error", err)
			time.Sleep(acceptRetryDelay)
		default:
			s.connections.Go(func() {
				defer conn.Close()
				serve(conn)
			})
		}
	}
}

// playerLoop returns an accept loop that serves the connections that are within the limits, and refuses the others.
func (s *server) playerLoop(serve serveFunc, refuse refuseFunc) func(net.Listener) {
	return func(listener net.Listener) {
		s.acceptLoop(listener, func(conn net.Conn) {
			defer s.lingerer.Linger(conn)
			admitted, slot := s.admit(conn, refuse)
			if slot == nil {
				return
			}
			defer slot.Release()
			serve(admitted, slot)
		})
	}
}

// admit finds out the client's address and takes a slot for it. It returns the connection to use in place of conn.
// If the slot is nil, the connection must not be served.
func (s *server) admit(conn net.Conn, refuse refuseFunc) (net.Conn, *connlimit.Slot) {
	if s.config.ProxyProtocol.contains(remoteIP(conn)) {
		proxied := proxyproto.NewConn(conn, proxyproto.WithPolicy(proxyproto.REQUIRE), proxyproto.SetReadHeaderTimeout(proxyHeaderTimeout))
		if proxied.ProxyHeader() == nil {
			s.log.Warn("no PROXY header from a listed proxy; it must send one at once, before the client speaks",
				"address", proxied.Raw().RemoteAddr())
			return nil, nil
		}
		conn = proxied
	}
	slot, refusal := s.limiter.Acquire(remoteIP(conn))
	if slot == nil {
		_ = conn.SetDeadline(time.Now().Add(socket.LingerTime))
		refuse(conn, refusal)
		return nil, nil
	}
	return socket.Throttle(socket.Direct(conn), s.config.limitsRate()), slot
}

func remoteIP(conn net.Conn) netip.Addr { return ipOf(conn.RemoteAddr().String()) }

// ipOf returns the address in "HOST:PORT". For malformed text it returns the zero address, which the limits count like
// any other address.
func ipOf(hostPort string) netip.Addr {
	address, _ := netip.ParseAddrPort(hostPort)
	return address.Addr().Unmap().WithZone("")
}

// newSessionConn fills in the fields that every transport sets in the same way. The caller adds the stream and the display.
func newSessionConn(transport string, slot *connlimit.Slot) session.Conn {
	return session.Conn{
		Transport: transport,
		Address:   slot.Address.String(),
		Household: wire.AddressGroup(slot.Address).String(),
		LoggedIn:  slot.MarkLoggedIn,
	}
}
