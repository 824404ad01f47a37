package server

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"strconv"

	"catacomb/internal/client/display"
	"catacomb/server/internal/connlimit"
	"catacomb/session"
)

// newTelnetServer returns the function that serves one telnet connection. That function stays on the connection's
// stack for the whole session, so it keeps its frame small by leaving the setup to newTelnetConn.
func (s *server) newTelnetServer() serveFunc {
	return func(conn net.Conn, slot *connlimit.Slot) {
		_ = s.serveSession(s.connCtx, s.newTelnetConn(conn, conn, slot)) // The session logs how it ended.
	}
}

func (s *server) serveTelnetTLS(conn net.Conn, slot *connlimit.Slot) {
	secure := tls.Server(conn, s.tls)
	ctx, cancel := context.WithTimeout(s.connCtx, s.config.LoginTimeout)
	err := secure.HandshakeContext(ctx)
	cancel()
	if err != nil {
		return
	}
	_ = s.serveSession(s.connCtx, s.newTelnetConn(secure, conn, slot)) // The session logs how it ended.
	_ = secure.CloseWrite()
}

// newTelnetConn describes a telnet connection to its session. The stream is either tcp itself or TLS over tcp.
func (s *server) newTelnetConn(stream io.ReadWriter, tcp net.Conn, slot *connlimit.Slot) *session.Conn {
	conn := newSessionConn("telnet", slot)
	conn.Stream = stream
	// Abort closes the TCP connection, because closing a TLS stream writes to it first, and that write could block.
	conn.Abort = func() { _ = tcp.Close() }
	conn.Display = display.NewTelnet(s.msspVariables)
	return &conn
}

func refuseTelnet(conn net.Conn, reason string) { _, _ = io.WriteString(conn, reason+"\r\n") }

func (s *server) refuseTelnetTLS(conn net.Conn, reason string) {
	refuseTelnet(tls.Server(conn, s.tls), reason)
}

// msspVariables returns the names and values that MUD listings read through the MUD Server Status Protocol.
func (s *server) msspVariables() [][2]string {
	health, _ := s.worldHealth(s.ctx) // A world that does not answer is listed with no players.
	variables := [][2]string{
		{"NAME", s.config.displayName()},
		{"PLAYERS", strconv.Itoa(health.Count)},
		{"UPTIME", strconv.FormatInt(s.console.Started.Unix(), 10)},
		{"CODEBASE", "Catacomb " + s.console.Version},
		{"GENRE", "Fantasy"},
		{"LANGUAGE", "English"},
		{"ANSI", "1"},
		{"UTF-8", "1"},
		{"GMCP", "1"},
		{"MCCP", "1"},
	}
	if e := s.endpoint("telnet-tls"); e != nil {
		// Some listings and clients look for TLS, and others look for SSL.
		port := strconv.Itoa(e.Addr().(*net.TCPAddr).Port)
		variables = append(variables, [2]string{"TLS", port}, [2]string{"SSL", port})
	}
	return variables
}
