package server

import (
	"context"
	"errors"
	"net"

	"catacomb/internal/ops/control"
	"catacomb/server/internal/relay"
	"catacomb/session"
)

var errHandedOver = errors.New("the server has just restarted; connect again")

// withServices runs f, unless the server has handed over.
func (s *server) withServices(f func() error) error {
	s.servicesMu.RLock()
	defer s.servicesMu.RUnlock()
	if s.host == nil {
		return errHandedOver
	}
	return f()
}

// serveSession runs a player's session until it ends, in this process and then in those that follow it.
// Like Host.Serve, it keeps its frame small for the sake of idle players' stacks.
func (s *server) serveSession(ctx context.Context, conn *session.Conn) error {
	s.servicesMu.RLock()
	err := errHandedOver
	if s.host != nil {
		err = s.host.Serve(ctx, conn)
	}
	s.servicesMu.RUnlock()
	return s.relayIfSuspended(ctx, conn, err)
}

func (s *server) relayIfSuspended(ctx context.Context, conn *session.Conn, result error) error {
	suspended, isSuspended := errors.AsType[*session.Suspended](result)
	if errors.Is(result, errHandedOver) {
		suspended = session.SuspendNew(conn)
	} else if !isSuspended {
		return result
	}
	// The display belongs to the next process now, and holds on to the words of this one's worlds.
	conn.Display = nil
	stopWatching := context.AfterFunc(s.connCtx, conn.Abort)
	defer stopWatching()
	dial := func() (*net.UnixConn, error) { return control.Dial(s.connCtx, s.config.Data, control.RelaySocket) }
	return relay.Run(ctx, dial, conn, suspended)
}

// serveRelayed resumes a session whose connection an earlier process holds.
func (s *server) serveRelayed(socket net.Conn) {
	_ = s.withServices(func() error {
		relayed, err := relay.Accept(socket.(*net.UnixConn))
		if err != nil {
			return err
		}
		slot := s.limiter.AcquireOverLimit(relayed.Address())
		defer slot.Release()
		conn := newSessionConn(relayed.Transport(), slot)
		state := relayed.Connect(&conn)

		answer := s.takeover.rollCall.arrive()
		defer answer()
		awaitOthers := func() {
			answer()
			<-s.takeover.rollCall.over
		}
		relayed.Finish(s.host.Resume(s.connCtx, conn, state, awaitOthers))
		return nil
	}) // A relay that has not been answered calls again.
}
