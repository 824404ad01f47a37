package server

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"strconv"

	"catacomb/internal/client/display"
	"catacomb/session"
)

// newTelnet returns what serves one telnet connection. Its frame is among those that Host.Serve wants kept small.
func (s *server) newTelnet() func(net.Conn, *pass) {
	return func(conn net.Conn, pass *pass) {
		_ = s.host.Serve(s.ctx, *s.telnetConn(conn, conn, pass)) // the session has logged how it ended
	}
}

// telnetConn aborts by the socket, since closing a TLS stream would first write to it.
func (s *server) telnetConn(stream io.ReadWriter, socket net.Conn, pass *pass) *session.Conn {
	c := pass.conn("telnet")
	c.Stream, c.Abort, c.Display = stream, func() { _ = socket.Close() }, display.NewTelnet(s.describe)
	return &c
}

func refuseTelnet(conn net.Conn, reason string) { _, _ = io.WriteString(conn, reason+"\r\n") }

func (s *server) serveTelnetTLS(conn net.Conn, pass *pass) {
	secure := tls.Server(conn, s.tls)
	ctx, cancel := context.WithTimeout(s.ctx, s.config.LoginTimeout)
	err := secure.HandshakeContext(ctx)
	cancel()
	if err != nil {
		return
	}
	_ = s.host.Serve(s.ctx, *s.telnetConn(secure, conn, pass))
	_ = secure.CloseWrite()
}

func (s *server) refuseTelnetTLS(conn net.Conn, reason string) {
	refuseTelnet(tls.Server(conn, s.tls), reason)
}

// describe is what MUD listings are told through MSSP.
func (s *server) describe() [][2]string {
	pulse, _ := s.pulse(s.ctx) // a stuck world has no players to speak of
	facts := [][2]string{
		{"NAME", s.config.name()}, {"PLAYERS", strconv.Itoa(pulse.Count)}, {"UPTIME", strconv.FormatInt(s.console.Started.Unix(), 10)},
		{"CODEBASE", "Catacomb " + s.console.Version}, {"GENRE", "Fantasy"}, {"LANGUAGE", "English"},
		{"ANSI", "1"}, {"UTF-8", "1"}, {"GMCP", "1"}, {"MCCP", "1"},
	}
	for _, e := range s.endpoints {
		if e.flag == "telnet-tls" { // listings and clients know it by either name
			port := strconv.Itoa(e.Addr().(*net.TCPAddr).Port)
			facts = append(facts, [2]string{"TLS", port}, [2]string{"SSL", port})
		}
	}
	return facts
}
