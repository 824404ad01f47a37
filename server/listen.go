package server

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strings"
	"syscall"
	"time"

	"github.com/pires/go-proxyproto"

	"catacomb/internal/ops/control"
)

// An endpoint is one listener, and the loop that serves it.
type endpoint struct {
	net.Listener
	flag  string // that sets its address
	serve func()
}

// listen opens every listener, so that a port in use is found before anyone joins.
func (s *server) listen(ctx context.Context) error {
	socket, err := control.Listen(s.config.Data)
	if err != nil {
		return unwritable(s.config.Data, err)
	}
	s.endpoints = append(s.endpoints, &endpoint{socket, "data", func() { s.accept(socket, s.serveControl) }})

	serveSSH, err := s.newSSH(ctx)
	if err != nil {
		return err
	}
	web := s.webHandler()
	for _, l := range []struct {
		flag, address string
		serve         func(net.Listener)
	}{
		{"ssh", s.config.bindAddress(s.config.SSH, "2222"), s.admitting(serveSSH, refuseSSH)},
		{"telnet", s.config.bindAddress(s.config.Telnet, "2323"), s.admitting(s.newTelnet(), refuseTelnet)},
		{"telnet-tls", s.config.TelnetTLS, s.admitting(s.serveTelnetTLS, s.refuseTelnetTLS)},
		{"http", s.config.bindAddress(s.config.HTTP, "2280"), s.servingHTTP(web, 2*requestTimeout, nil)},
		{"https", s.config.HTTPS, s.servingHTTP(web, 2*requestTimeout, s.tls)},
		{"metrics", s.config.Metrics, func(l net.Listener) { s.servingHTTP(s.metricsHandler(), 0, nil)(l) }},
	} {
		if !isOn(l.address) {
			continue
		}
		listener, err := net.Listen("tcp", l.address)
		if err != nil {
			return explainListen(l.flag, l.address, err)
		}
		s.endpoints = append(s.endpoints, &endpoint{listener, l.flag, func() { l.serve(listener) }})
	}
	return nil
}

func explainListen(flag, address string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("cannot listen on %s: the address is already in use; stop what uses it, or choose another port with --%s", address, flag)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("cannot listen on %s: permission denied; choose a port above 1023 with --%s", address, flag)
	}
	return fmt.Errorf("cannot listen on %q (%s); give --%s as HOST:PORT, such as localhost:4000, or off",
		address, strings.TrimPrefix(err.Error(), "listen tcp: "), flag)
}

func (s *server) closeListeners() (err error) {
	for _, e := range s.endpoints {
		if failure := e.Close(); !errors.Is(failure, net.ErrClosed) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// accept gives each connection a goroutine, until the listener is closed.
func (s *server) accept(listener net.Listener, serve func(net.Conn)) {
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			// Most likely out of descriptors, which only time can mend.
			s.log.Error("cannot accept a connection", "error", err)
			time.Sleep(100 * time.Millisecond)
		default:
			s.running.Go(func() {
				defer conn.Close()
				serve(conn)
			})
		}
	}
}

const proxyHeaderTimeout = 2 * time.Second

// admitting makes an accept loop that serves those whom the gate lets in, and
// tells the rest why not.
func (s *server) admitting(serve func(net.Conn, *pass), refuse func(conn net.Conn, reason string)) func(net.Listener) {
	return func(listener net.Listener) {
		s.accept(listener, func(conn net.Conn) {
			defer s.linger(conn)
			if admitted, pass := s.admit(conn, refuse); pass != nil {
				defer pass.release()
				serve(admitted, pass)
			}
		})
	}
}

// admit returns no pass for a connection that goes no further.
func (s *server) admit(conn net.Conn, refuse func(conn net.Conn, reason string)) (net.Conn, *pass) {
	if s.config.ProxyProtocol.contain(addressOf(conn.RemoteAddr().String())) {
		proxied := proxyproto.NewConn(conn, proxyproto.WithPolicy(proxyproto.REQUIRE), proxyproto.SetReadHeaderTimeout(proxyHeaderTimeout))
		conn = proxied
		if proxied.ProxyHeader() == nil {
			s.log.Warn("no PROXY header from a listed proxy; it must send one at once, before the client speaks", "address", proxied.Raw().RemoteAddr())
			return nil, nil
		}
	}
	pass, refusal := s.gate.admit(addressOf(conn.RemoteAddr().String()))
	if pass == nil {
		_ = conn.SetDeadline(time.Now().Add(lingerTime))
		refuse(conn, refusal)
		return nil, nil
	}
	return s.paced(quiet(conn)), pass
}
