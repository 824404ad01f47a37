package server

import (
	"io"
	"net"

	"catacomb/internal/display"
	"catacomb/session"
)

func (s *server) serveTelnet(conn net.Conn, pass *pass) {
	_ = s.host.Serve(s.ctx, session.Conn{
		Stream:    conn,
		Abort:     func() { _ = conn.Close() },
		Display:   display.NewTelnet(),
		Transport: "telnet",
		Address:   pass.address.String(),
	})
}

func refuseTelnet(w io.Writer, reason string) { _, _ = io.WriteString(w, reason+"\r\n") }
