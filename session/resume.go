package session

import (
	"context"
	"encoding/json"
	"fmt"

	"catacomb/internal/client/display"
	"catacomb/session/internal/login"
)

// Resume is Serve for a session that another process has suspended. It takes the Display and the Ticket of conn from the state.
// Once the hero is back in their place it calls awaitOthers, and it runs no command until that returns.
func (h *Host) Resume(ctx context.Context, conn Conn, state json.RawMessage, awaitOthers func()) error {
	saved := new(snapshot)
	err := json.Unmarshal(state, saved)
	if err == nil {
		conn.Display, err = display.Resume(saved.Conversation.Display)
	}
	if err != nil {
		h.Log.Error("cannot resume a session", "transport", conn.Transport, "address", conn.Address, "error", err)
		return fmt.Errorf("reading a suspended session: %w", err)
	}
	conn.Ticket = saved.Ticket
	s, stop := h.firstSession(ctx, &conn)
	defer stop()
	return s.serve(func() error { return s.resume(saved, awaitOthers) })
}

func (s *session) resume(saved *snapshot, awaitOthers func()) error {
	s.resumingFrom = saved
	s.conv.Restore(saved.Conversation)
	s.chat.Restore(saved.Chat)
	if saved.Hero == nil {
		s.resumingFrom = nil
		awaitOthers()
		if saved.IsNew {
			return s.logIn(false)
		}
		return s.logInWith(login.Options{ServerName: s.host.Name, MustAsk: true, WasGreeted: true})
	}

	mute, err := login.Resume(s.player, s.account, *saved.Hero)
	if err != nil {
		return err
	}
	s.countLogin()
	s.chat.SetMute(mute)
	s.account.Restore(saved.Account)
	s.enableCommands()
	if !saved.IsPlaying {
		s.offersKey = saved.OffersKey
		s.isReturning = saved.IsReturning
		s.resumingFrom = nil
		awaitOthers()
		return s.afterEntering(s.askAndEnter())
	}

	s.isPlaying = true
	if err := s.lobby.Restore(saved.Lobby); err != nil {
		return err
	}
	s.group.Restore(saved.Group)
	s.resumingFrom = nil
	awaitOthers()
	return s.lobby.ResumeWatching(saved.Lobby)
}
