package session

import (
	"errors"

	"catacomb/internal/client/display"

	"catacomb/internal/games"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/login"
)

// logIn finds out who is playing, welcomes them, and puts them in a game.
func (s *session) logIn(mustAsk bool) error {
	if !mustAsk && s.conv.ShouldSuspend() {
		// A restart does not wait for a connection that came this late, so the store may be closed already.
		s.resumingFrom = &snapshot{IsNew: true, Ticket: s.conn.Ticket}
		return conversation.ErrSuspended
	}
	// The client may still show the previous hero's status, and hold their ticket.
	s.conv.ApplySettings()
	s.conv.Display.ShowStatus(nil)
	s.conv.Display.SetIndent(display.IndentNothing)
	s.account.IssueTicket("")
	options := login.Options{ServerName: s.host.Name, Ticket: s.conn.Ticket, MustAsk: mustAsk}
	if s.host.Solo != nil {
		options.Name = s.host.Solo.Name
	}
	return s.logInWith(options)
}

func (s *session) logInWith(options login.Options) error {
	s.conv.SetIdleLimit(s.host.LoginTimeout, wire.LoginTimedOut)
	result, err := login.Run(s.player, s.account, options)
	if err != nil {
		return err
	}
	s.recordLogin()
	s.chat.SetMute(result.Mute)
	s.enableCommands()

	return s.afterEntering(s.enterGame(result))
}

// afterEntering notes that the login is over, unless the session has been suspended in the middle of it.
func (s *session) afterEntering(err error) error {
	if err != nil && !errors.Is(err, conversation.ErrCancelled) {
		return err
	}
	// The main loop takes a hero who has cancelled, and so is in no game, to the camp.
	s.isPlaying = true
	s.conv.ForgetAnswers()
	return nil
}

func (s *session) recordLogin() {
	hero := &s.player.Hero
	s.host.Log.Info("login", "hero", hero.Name, "transport", s.conn.Transport, "address", s.conn.Address, "lasting", hero.Registered)
	s.countLogin()
}

func (s *session) countLogin() {
	s.loggedIn = true
	s.host.Metrics.AddPlayers(s.conn.Transport, 1)
	if s.conn.LoggedIn != nil {
		s.conn.LoggedIn()
	}
}

// enableCommands tells the conversation that lines are commands from here on, rather than answers to the login.
func (s *session) enableCommands() {
	s.conv.SetIdleLimit(s.host.IdleTimeout, wire.IdledOut)
	s.conv.Mask = s.shorthand.Mask
	// Help tells the player of any failure itself, and the open question goes on.
	s.conv.Help = func(topic string) { _ = s.runner.Help(topic) }
	if s.conv.Terminal != nil {
		s.conv.Terminal.CompleteWith(func(line string) []string { return s.runner.Complete(line, s.panel.Status()) })
	}
}

func (s *session) enterGame(result login.Result) error {
	if err := s.player.SendHeroIfChanged(); err != nil {
		return err
	}
	if s.host.Solo != nil {
		return s.lobby.EnterSoloGame(s.host.Solo.Game)
	}
	s.welcome(result.Returning)
	s.offersKey = result.OfferKey
	s.isReturning = result.Returning
	return s.askAndEnter()
}

// askAndEnter is the part of a login that may ask questions after the hero is attached.
func (s *session) askAndEnter() error {
	if s.conv.Settings.ChangingPassword {
		if err := s.account.AbandonPasswordChange(); err != nil {
			return err
		}
	}
	if s.offersKey {
		if err := s.account.OfferKey(); err != nil && !errors.Is(err, conversation.ErrCancelled) {
			return err
		}
		s.offersKey = false
	}
	if s.isReturning {
		s.boards.ShowMissedEndings()
		s.chat.AnnounceMail()
	}
	s.boards.ShowLoginNews()
	return s.lobby.EnterFirstGame(s.host.Start)
}

func (s *session) welcome(returning bool) {
	if s.host.Name != "" {
		s.conv.Notify("This is " + s.host.Name + ".")
	}
	name := s.player.Hero.Name
	switch {
	case returning:
		s.conv.Notify("Welcome back, " + name + ". Type login to play as another hero.")
	case s.host.Start != "" || !s.host.Offer.Has(games.DefaultName):
		s.conv.Notify("Welcome, " + name + ". Type help for the commands.")
	default:
		s.conv.Notify("Welcome, " + name + ". " + games.Default.Game().Help.Goal + " Type help for more.")
	}
}
