// Package session is the hero goroutine: it logs one connection in, turns its
// lines into requests to the world, and shows what comes back.
package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"time"

	"catacomb/internal/admin"
	"catacomb/internal/display"
	"catacomb/internal/game"
	"catacomb/internal/rooms"
	"catacomb/internal/wire"
	"catacomb/world"
)

// A Host is what every session on a server shares.
type Host struct {
	World        *world.World
	Worlds       *rooms.Shelf
	Console      *admin.Console // nil where nobody is an admin
	Log          *slog.Logger
	Rate         int           // lines a second, after a burst; 0 is no limit
	LoginTimeout time.Duration // for each answer before the game starts; 0 is none
	IdleTimeout  time.Duration // since the last line; 0 is none
	Solo         *Solo         // set when the one player is at this terminal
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
	Key       string // fingerprint of the SSH key that was proven, if any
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

	link  *wire.Link // nil until the world has accepted a name
	hero  wire.Hero
	place wire.Place
	reply wire.Delivery // to the request in flight, without its messages

	lastGame   wire.Entry // what again starts
	startOver  bool       // an adventure has ended, and leads back to its start
	lastTeller string     // whom reply answers
	ignored    []string   // keys of names
	tally      tally
}

// Serve is the life of one connection. It returns once the player has gone, and
// the caller then closes the stream. A cause of ctx's end that is a
// wire.Farewell is shown to the player. The error is nil if they left by choice.
func (h *Host) Serve(ctx context.Context, conn Conn) error {
	s := &session{Host: h, Conn: conn, lastGame: wire.Entry{Spec: game.Spec{Kind: game.Shared}}}
	s.ctx, s.drop = context.WithCancelCause(ctx)
	defer s.drop(nil)
	defer s.startLimits()()
	s.startReading()

	err := s.guard(func() error {
		if err := s.login(); err != nil {
			return err
		}
		return s.play()
	})
	if closing := s.logout(err); errors.Is(err, errQuit) || errors.Is(err, io.EOF) {
		return closing
	}
	return err
}

// guard keeps a panic to the session it happened in.
func (s *session) guard(run func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("session panicked", "hero", s.hero.Name, "panic", cause, "stack", string(debug.Stack()))
			err = wire.Farewell("A fault in the server has ended your connection. Please connect again.")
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
	if s.place.Turns && !s.place.Auto {
		if err := s.act(game.Input{Kind: game.Auto}); err != nil {
			return err
		}
	}
	if s.place.Busy && s.place.Zone != 0 && !s.inputEnded {
		s.notify("You will leave when the fight is over.")
	}
	if err := s.waitOutFight(); err != nil {
		return err
	}
	if err := s.settle(); err != nil {
		return err
	}
	return errQuit
}

func (s *session) logout(why error) error {
	if s.link != nil {
		s.catchUp()
		// The world must hear of this however the session ended.
		_ = s.World.Send(context.WithoutCancel(s.ctx), s.link, wire.Request{Op: wire.Detach})
		s.Log.Info("logout", "hero", s.hero.Name, "transport", s.Transport, "address", s.Address, "cause", why)
	}
	s.sendQuestion()
	var farewell wire.Farewell
	switch {
	case errors.As(why, &farewell):
		s.Display.Show(wire.Say(wire.Announcement{Words: string(farewell)}))
	case errors.Is(why, errQuit) && s.Solo == nil:
		s.notify(fmt.Sprintf("Farewell, %s.", s.hero.Name))
	}
	return s.watchWrite(s.Display.Close)
}
