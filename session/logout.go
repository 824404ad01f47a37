package session

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/lobby"
)

// finish logs the hero out, however the session ended, and returns the cause. A panic ends only this session.
func (s *session) finish(cause error, panicked any) error {
	if panicked != nil {
		s.host.Log.Error("session panicked", "hero", s.player.Hero.Name, "panic", panicked, "stack", string(debug.Stack()))
		cause = wire.ServerFault
	}
	if s.player.IsAttached() && !errors.Is(cause, conversation.ErrSuspended) {
		s.logOut(cause)
	}
	return cause
}

// logOut saves what the hero's next connection needs, and tells the world that the hero has gone.
func (s *session) logOut(cause error) {
	// The connection's own context may have ended already.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.conv.Ctx), conversation.FarewellGrace)
	defer cancel()
	s.catchUp()
	s.queue.ReportDiscards()

	hero := &s.player.Hero
	byChoice := errors.Is(cause, conversation.ErrQuit) || errors.Is(cause, lobby.ErrAnotherHero)
	mayReconnect := s.account.UsesTickets() && !byChoice && wire.ShouldReconnect(cause)
	holdPlace := mayReconnect && (hero.Registered || s.host.GuestHolds.Allow(s.conn.Household))
	if hero.Registered {
		s.saveForNextLogin(ctx, cause)
	}
	if byChoice && s.account.UsesTickets() {
		s.account.RevokeTickets(ctx)
	}
	// The world must hear of the logout however long that takes, so this request has no deadline.
	_ = s.player.Detach(context.WithoutCancel(ctx), holdPlace)
	if !byChoice && (hero.Registered || s.account.UsesTickets()) {
		s.chat.StoreUnconfirmed(ctx)
	}
	if s.loggedIn {
		s.host.Metrics.AddPlayers(s.conn.Transport, -1)
		s.host.Log.Info("logout", "hero", hero.Name, "transport", s.conn.Transport, "address", s.conn.Address, "cause", cause)
	}
}

// saveForNextLogin stores the tips that the hero has had, and whether they should come back at the camp.
// A script that quits at the camp does not come back there, because it will expect a new run.
func (s *session) saveForNextLogin(ctx context.Context, cause error) {
	isScript := !s.conv.Needs.Hints && (s.conv.IsPipe() || !s.conv.Typeahead.Ended())
	scriptQuit := isScript && errors.Is(cause, conversation.ErrQuit)
	returnToCamp := s.words.Policy().Lobby && !scriptQuit && !errors.Is(cause, wire.TakenOver)
	if !s.conv.HasNewTips && !returnToCamp {
		return
	}
	// If this fails, the worst result is a repeated tip or a new run.
	_ = s.host.Store.UpdateSettings(ctx, s.player.Hero.ID, func(stored *store.Settings) {
		stored.HintsShown |= s.conv.Settings.HintsShown
		if returnToCamp {
			stored.RestingUntil = time.Now().Add(wire.TicketLifetime).UnixMilli()
		}
	})
}

// hangUp ends the connection after its last session, and returns the error for Serve to return.
func (s *session) hangUp(cause error) error {
	goodbye := ""
	if s.host.Solo == nil && s.loggedIn {
		goodbye = s.conv.Words.Text("server_farewell", "name", s.player.Hero.Name)
	}
	closeErr := s.conv.Close(cause, goodbye)
	byChoice := errors.Is(cause, conversation.ErrQuit) || errors.Is(cause, conversation.ErrEndOfInput) || errors.Is(cause, io.EOF)
	if byChoice {
		return closeErr
	}
	s.host.Metrics.CountDrop(wire.DropCause(cause))
	return cause
}
