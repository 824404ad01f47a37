// Package session is the life of one connection: it logs a player in, reads a line, runs it, and shows what comes back.
// Package server and the play command call Host.Serve, on one goroutine for each connection.
//
// Start with play.go, which is the main loop. Then verb.go sends a command to the hero's zone, and receive.go shows
// what the world sends back. This file builds a session, and login.go and logout.go are its two ends.
// For a restart, suspend.go stops a session and resume.go goes on with it in the next process.
// Each feature, such as chat or the lobby, is a package under internal, and hooks.go gives the features their turns.
package session

import (
	"context"
	"errors"

	"catacomb/internal/game"
	"catacomb/session/internal/account"
	"catacomb/session/internal/boards"
	"catacomb/session/internal/building"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/commands"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/group"
	"catacomb/session/internal/lobby"
	"catacomb/session/internal/panel"
	"catacomb/session/internal/player"
	"catacomb/session/internal/shop"
)

// A session lasts from one hero's login to their logout. Only the connection's goroutine touches it.
type session struct {
	host *Host
	conn *Conn

	conv   *conversation.Conversation
	player *player.Player

	// vocabulary is the last one that the world has sent.
	vocabulary *game.Vocabulary
	words      *commands.Vocabulary
	shorthand  *commands.Shorthand
	queue      *commands.Queue
	runner     *commands.Runner

	account *account.Account
	boards  *boards.Boards
	chat    *chat.Chat
	group   *group.Group
	lobby   *lobby.Lobby
	panel   *panel.Panel

	// loggedIn means that the login has been completed, logged and counted.
	loggedIn bool
	// isPlaying means that the hero has also been welcomed and put in a game. Until then, offersKey and isReturning say what is due.
	isPlaying, offersKey, isReturning bool
	// resumingFrom is the snapshot from the previous process, until the session has taken it all in.
	resumingFrom *snapshot
}

// Serve runs one connection. It returns once the player has gone, and the caller then closes the stream.
// If ctx ends with a wire.Farewell as its cause, the player is shown it. The error is nil if the player left by choice.
// It is a *Suspended if the session is to go on in another process.
func (h *Host) Serve(ctx context.Context, conn *Conn) error {
	// An idle telnet player's stack shrinks to 4 KiB only if all the frames from here down to Conversation.Wait fit in
	// 1.2 KiB. So Serve, run, play and awaitLine keep few variables, and leave the work to other functions.
	s, stop := h.firstSession(ctx, conn)
	defer stop()
	return s.serve(func() error { return s.logIn(false) })
}

// serve runs a connection's sessions, one after another. The first one starts with begin.
func (s *session) serve(begin func() error) error {
	err := s.run(begin)
	for errors.Is(err, lobby.ErrAnotherHero) {
		s = s.nextSession()
		err = s.run(s.askForHero)
	}
	if errors.Is(err, conversation.ErrSuspended) {
		return s.suspend()
	}
	return s.hangUp(err)
}

// askForHero logs in by asking for a name, even if a key or a ticket has one.
func (s *session) askForHero() error { return s.logIn(true) }

// run begins a session, plays, and logs the hero out.
func (s *session) run(begin func() error) (err error) {
	defer func() { err = s.finish(err, recover()) }()
	if err := begin(); err != nil {
		return err
	}
	return s.play()
}

// firstSession starts the conversation on a new connection. The caller must call stop when the connection ends.
func (h *Host) firstSession(ctx context.Context, conn *Conn) (s *session, stop func()) {
	conv, stopConversation := conversation.Start(ctx, conversation.Config{
		Stream:          conn.Stream,
		Abort:           conn.Abort,
		Display:         conn.Display,
		Resizes:         conn.Resizes,
		Rate:            h.Rate,
		RestInBacklog:   h.RestInBacklog,
		AllowSlowWrites: h.Solo != nil,
	})
	var limits chat.Limits
	if h.Rate != 0 {
		limits = chat.NewLimits()
	}
	h.live.add(conv)
	return newSession(h, conn, conv, limits), func() {
		h.live.remove(conv)
		stopConversation()
	}
}

// nextSession is for the next hero on the same connection, who inherits its limits on talk.
func (s *session) nextSession() *session {
	return newSession(s.host, s.conn, s.conv, s.chat.LimitsForNextHero())
}

// newSession builds the parts of a session. Each part is given only what it uses.
func newSession(h *Host, conn *Conn, conv *conversation.Conversation, limits chat.Limits) *session {
	p := &player.Player{
		Conv:    conv,
		Origin:  player.Origin{Transport: conn.Transport, Address: conn.Address, Household: conn.Household, Key: conn.Key},
		World:   h.World,
		Log:     h.Log,
		Store:   h.Store,
		Metrics: h.Metrics,
	}
	lobbyConfig := lobby.Config{Worlds: h.Worlds, BuildService: h.BuildService, Offer: h.Offer}
	if h.Solo != nil {
		lobbyConfig.Solo = true
		lobbyConfig.SoloSeed = h.Solo.Seed
	}

	s := &session{host: h, conn: conn, conv: conv, player: p}
	s.account = account.New(p, account.Config{
		Checker: h.Checker(), Passwords: h.Passwords, NewAccounts: h.NewAccounts, BuildService: h.BuildService, SendTicket: conn.SendTicket,
	})
	s.chat = chat.New(p, s.account, chat.Config{
		Limits: limits, Shouts: h.Shouts, Letters: h.Letters, Reports: h.Reports, LastHeard: conn.LastHeard, Worlds: h.Worlds,
	})
	s.boards = boards.New(p, h.Message)
	s.lobby = lobby.New(p, s.account, s.boards, lobbyConfig)
	s.group = group.New(p, s.lobby)
	s.panel = panel.New(p, commands.Buttons)

	s.words = commands.NewVocabulary(h.Store != nil)
	s.words.Offer = h.Offer
	s.shorthand = commands.NewShorthand(conv, s.words)
	s.queue = commands.NewQueue(p, s.words, s.shorthand)
	s.runner = &commands.Runner{
		Player:  p,
		Words:   s.words,
		Account: s.account,
		Boards:  s.boards,
		Worlds:  h.Worlds,
		Builder: building.New(p, s.account, s.chat, s.lobby, h.BuildService),
		Chat:    s.chat,
		Lobby:   s.lobby,
		Shop:    shop.New(p, s.account, h.Offer),
		Console: h.Console,
	}

	conv.ForgetHero()
	conv.CatchUp = s.catchUp
	return s
}
