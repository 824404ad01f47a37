// Package session is the hero goroutine: it logs one connection in, turns its
// lines into requests to the world, and shows what comes back.
package session

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime/debug"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/content/rooms"
	"catacomb/internal/game"
	"catacomb/internal/login/password"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/ops/quota"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Host is what every session on a server shares.
type Host struct {
	World  wire.World
	Worlds *rooms.Shelf
	Log    *slog.Logger
	Solo   *Solo // set when the one player is at this terminal, and all below is not

	Store        *store.Store
	Passwords    *password.Guard
	Console      *admin.Console
	NewAccounts  *quota.Hourly
	Shouts       *quota.Paced // by address, since a new connection has new limits
	GuestHolds   *quota.Paced // by address, since a guest costs nothing to make and abandon
	Metrics      *metrics.Metrics
	InviteOnly   bool
	Rate         int           // lines a second, after a burst; 0 is no limit
	Stints       bool          // with Rate: rest while working through a backlog; needless where each line waits on the network
	LoginTimeout time.Duration // for each answer before the game starts; 0 is none
	IdleTimeout  time.Duration // since the last line; 0 is none
}

// Solo is a single game played without a server.
type Solo struct {
	Game string // what a player would type after "play"
	Name string // asked, if empty
	Seed *int64 // nil is random
}

// A Conn is one player's connection, whatever carries it.
type Conn struct {
	Stream    io.ReadWriter
	Abort     func() // frees a Read or Write that is blocked; safe from any goroutine
	Display   display.Display
	Resizes   <-chan display.Size // for a terminal
	Transport string
	Address   string
	Household string            // the range that counts as this one address
	LoggedIn  func()            // if set, is called at each login
	Ticket    *wire.Ticket      // verified, and to be tried before any question
	Vouch     func(wire.Ticket) // if set, is given each ticket that could bring the player back; the zero one for none
	Key       string            // fingerprint of the SSH key that was proven, if any
}

// A session is the state of one hero goroutine. Nothing else touches it.
type session struct {
	*Host
	Conn
	ctx  context.Context
	drop context.CancelCauseFunc

	input
	output
	limits

	visit
}

// A visit is one hero's stay on a connection.
type visit struct {
	link  *wire.Link // nil until the world has accepted a name
	hero  wire.Hero
	told  wire.Hero // as the world last heard
	place wire.Place
	reply reply // to the request in flight

	settings   store.Settings
	mute       wire.Muted
	returning  bool // logged in, rather than made new
	keyToOffer bool
	arrived    bool
	learnt     bool // a hint has been given since the settings were saved
	narrator   narrator

	lastGame   wire.Entry   // what again starts
	layout     *game.Layout // of the adventure in play, for its synonyms
	startOver  bool         // an adventure has ended, and leads back to its start
	lastTeller string       // whom reply answers
}

// Serve is the life of one connection. It returns once the player has gone, and
// the caller then closes the stream. A cause of ctx's end that is a
// wire.Farewell is shown to the player. The error is nil if they left by choice.
func (h *Host) Serve(ctx context.Context, conn Conn) error {
	s := &session{Host: h, Conn: conn}
	s.ctx, s.drop = context.WithCancelCause(ctx)
	defer s.drop(nil)
	defer s.startLimits()()
	s.startReading()

	err := s.stay(false)
	for errors.Is(err, errAnotherHero) {
		err = s.stay(true)
	}
	if closing := s.close(err); errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
		return closing
	}
	s.Metrics.Drop(wire.DropCause(err))
	return err
}

// stay is one hero's visit, from login to logout.
func (s *session) stay(mustAsk bool) error {
	s.visit = visit{
		settings: store.Settings{Reader: s.settings.Reader},
		mute:     wire.Muted{Lifted: true},
		lastGame: wire.Entry{Spec: game.Spec{Kind: game.Shared}},
	}
	s.applySettings()
	s.Display.ShowStatus(nil)
	s.vouch("")
	s.limitSilence(s.LoginTimeout, wire.LoginTimedOut)
	err := s.guard(func() error {
		if err := s.identify(mustAsk); err != nil {
			return err
		}
		if err := s.arrive(); err != nil && !errors.Is(err, errCancelled) {
			return err
		}
		return s.play()
	})
	if s.link != nil {
		s.logout(err)
	}
	return err
}

// logout tells the world and the log, however the visit ended.
func (s *session) logout(why error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), farewellGrace)
	defer cancel()
	s.catchUp()
	byChoice := errors.Is(why, errQuit) || errors.Is(why, errAnotherHero)
	hold := s.Vouch != nil && !byChoice && wire.MayReturn(why) && (s.hero.Lasting || s.GuestHolds.Allow(s.Household))
	_ = s.World.Send(context.WithoutCancel(ctx), s.link, wire.Request{Op: wire.Detach, Hold: hold})
	if s.learnt && s.hero.Lasting {
		_ = s.Store.Learn(ctx, s.hero.ID, s.settings.HintsLearnt) // at worst a hint is given twice
	}
	if s.arrived {
		s.Metrics.AddPlayers(s.Transport, -1)
		s.Log.Info("logout", "hero", s.hero.Name, "transport", s.Transport, "address", s.Address, "cause", why)
	}
}

// guard keeps a panic to the session it happened in.
func (s *session) guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("session panicked", "hero", s.hero.Name, "panic", cause, "stack", string(debug.Stack()))
			err = wire.Faulted
		}
	}()
	return run()
}

// errQuit ends a session in good order.
var errQuit = errors.New("quit")

// errCancelled abandons the command in hand, and no more.
var errCancelled = errors.New("cancelled")

// play runs commands, one at a time, until the player or the server ends it.
func (s *session) play() error {
	for {
		line, err := s.nextCommand()
		if err == nil {
			err = s.update() // a MUD client may ask for GMCP at any time
		}
		if err == nil {
			err = s.run(line)
		}
		if errors.Is(err, io.EOF) {
			err = s.quit("")
		}
		if err != nil && !errors.Is(err, errCancelled) {
			return err
		}
	}
}

func (s *session) quit(string) error {
	if s.place.Paused {
		return errQuit // nothing can end until the database is back
	}
	if err := s.windUpArena(); err != nil {
		return err
	}
	if s.place.Busy && s.place.Zone != 0 && !s.inputEnded {
		s.notify("You will leave when the fight is over.")
	}
	if err := s.waitOutFight(); err != nil {
		return err
	}
	if err := s.waitForSave(); err != nil {
		return err
	}
	s.reportDiscards()
	return errQuit
}

func (s *session) close(why error) error {
	s.sendQuestion()
	var farewell wire.Farewell
	switch {
	case errors.As(why, &farewell):
		s.Display.Show(wire.Say(wire.Announcement{Words: string(farewell)}))
	case errors.Is(why, errQuit) && s.Solo == nil && s.arrived:
		s.notify("Farewell, " + s.hero.Name + ".")
	}
	return s.watchWrite(s.Display.Close)
}
