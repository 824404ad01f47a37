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
	err := s.withServices(func() error { return s.runAdminCommand(s.ctx, owner, request.Args, &out) })
	if err != nil {
		response.Error = err.Error()
	}
	response.Output = out.String()
	// If this write fails, mud admin reports that the server did not answer.
	_ = json.NewEncoder(conn).Encode(response)
}

// runAdminCommand waits for the outcome of a restart. An admin in the game cannot, since their session must be free to be handed over.
func (s *services) runAdminCommand(ctx context.Context, caller admin.Caller, args []string, out io.Writer) error {
	err := s.console.Run(ctx, caller, args, out)
	if err == nil && slices.Equal(args, []string{"restart"}) {
		return s.restart.awaitOutcome(out)
	}
	return err
}
