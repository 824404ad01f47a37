package server

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"strings"
	"time"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/control"
)

func (s *server) serveControl(conn net.Conn) {
	// The answer to a command that stops the server must still get out.
	defer context.AfterFunc(s.ctx, func() { _ = conn.SetDeadline(time.Now().Add(lingerTime)) })()

	var request control.Request
	if err := json.NewDecoder(io.LimitReader(conn, 1<<20)).Decode(&request); err != nil {
		return
	}
	var out strings.Builder
	var response control.Response
	owner := admin.Caller{Caller: permit.Caller{Owner: true}, Via: "socket", Dir: request.Dir}
	if err := s.console.Run(s.ctx, owner, request.Args, &out); err != nil {
		response.Error = err.Error()
	}
	response.Output = out.String()
	_ = json.NewEncoder(conn).Encode(response) // the caller reports a missing answer
}
