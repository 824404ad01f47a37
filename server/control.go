package server

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/control"
	"catacomb/server/internal/socket"
)

const maxControlRequestBytes = 1 << 20

// serveControl runs one command that mud admin has sent through the control socket.
func (s *server) serveControl(conn net.Conn) {
	// When the server stops, the connection gets a deadline and stays open, so that the shutdown command can still
	// answer.
	stopWatching := context.AfterFunc(s.connCtx, func() { _ = conn.SetDeadline(time.Now().Add(socket.LingerTime)) })
	defer stopWatching()

	var request control.Request
	if err := json.NewDecoder(io.LimitReader(conn, maxControlRequestBytes)).Decode(&request); err != nil {
		return
	}
	var out strings.Builder
	var response control.Response
	owner := admin.Caller{Caller: permit.Caller{IsOwner: true}, Via: "socket", Dir: request.Dir}
	err := s.withServices(func() error { return s.console.Run(s.ctx, owner, request.Args, &out) })
	if isRestart := err == nil && slices.Equal(request.Args, []string{"restart"}); isRestart {
		// Only this caller can be kept waiting for the outcome. One in the game must return to their session to be handed over.
		err = s.restart.awaitOutcome(&out)
	}
	if err != nil {
		response.Error = err.Error()
	}
	response.Output = out.String()
	// If this write fails, mud admin reports that the server did not answer.
	_ = json.NewEncoder(conn).Encode(response)
}
