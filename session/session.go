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

	"catacomb/internal/build"
	"catacomb/internal/client/display"
	"catacomb/internal/content/shelf"
	"catacomb/internal/games"
	"catacomb/internal/login/password"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/ops/motd"
	"catacomb/internal/ops/quota"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Host is what every session on a server shares.
type Host struct {
	World  wire.World
	Worlds *shelf.Shelf
	Log    *slog.Logger
	Solo   *Solo // set when the one player is at this terminal, and all below is not

	Store        *store.Store
	Passwords    *password.Guard
	Console      *admin.Console
	Workshop     *build.Workshop
	NewAccounts  *quota.Hourly
	Shouts       *quota.Paced // by address, since a new connection has new limits
	GuestHolds   *quota.Paced // by address, since a guest costs nothing to make and abandon
	Letters      *quota.Paced // by address, as are Reports
	Reports      *quota.Hourly
	Name         string     // of the server, if its operator has given one
	Message      *motd.File // of the day, if there is one
	Metrics      *metrics.Metrics
	Start        string // what follows play, for the game that a newcomer starts in; empty is the catacomb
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
	LastHeard func() time.Time  // if set, is when the client last sent anything, even what is not passed on
	Ticket    *wire.Ticket      // verified, and to be tried before any question
	Vouch     func(wire.Ticket) // if set, is given each ticket that could bring the player back; the zero one for none
	Key       string            // fingerprint of the SSH key that was proven, if any
}

// A session is one hero's stay on a connection. Only its goroutine touches it.
type session struct {
	avatar
	words    vocabulary
	schedule schedule
	panel    panel
	lobby    lobby
	builder  builder
	chat     chat
	troupe   troupe
	lastLine string // which ! repeats
	arrived  bool
}

// errCancelled abandons the command in hand, and no more.
var errCancelled = errors.New("cancelled")

// Serve is the life of one connection. It returns once the player has gone, and
// the caller then closes the stream. A cause of ctx's end that is a
// wire.Farewell is shown to the player. The error is nil if they left by choice.
func (h *Host) Serve(ctx context.Context, conn Conn) error {
	// An idle telnet player's stack shrinks to 4 KiB only while all the frames down to
	// conversation.wait fit in 1.2 KiB. So those on that path leave the work to others.
	c := new(conversation)
	defer c.start(ctx, h, &conn)()

	s := newSession(h, &conn, c, newTalkLimits(h))
	err := s.stay(false)
	for errors.Is(err, errAnotherHero) {
		s = s.successor()
		err = s.stay(true)
	}
	return s.hangUp(err)
}

func newSession(h *Host, conn *Conn, c *conversation, limits talkLimits) *session {
	s := &session{avatar: avatar{conversation: c, host: h, conn: conn}, words: vocabulary{hasStore: h.Store != nil}}
	s.words.follow(&s.at.InputState, nil)
	s.schedule = schedule{avatar: &s.avatar, words: &s.words}
	s.panel = panel{avatar: &s.avatar}
	s.lobby = lobby{avatar: &s.avatar, lastGame: wire.Entry{Spec: games.Default}}
	s.builder = builder{lobby: &s.lobby}
	s.troupe = troupe{lobby: &s.lobby}
	s.chat = chat{avatar: &s.avatar, talkLimits: limits}
	c.catchUp = s.takeDelivery
	c.help = nil
	c.mask = maskName
	c.borrowed = c.settings.Reader && !c.needs.Reader
	c.settings = store.Settings{Reader: c.settings.Reader}
	c.learnt = false
	c.narrator = narrator{}
	return s
}

// successor is for the connection's next hero, who has the same limits.
func (s *session) successor() *session {
	limits := s.chat.talkLimits
	limits.mutedAs = s.chat.mutedName()
	return newSession(s.host, s.conn, s.conversation, limits)
}

// hangUp returns what Serve does.
func (s *session) hangUp(why error) error {
	goodbye := ""
	if s.host.Solo == nil && s.arrived {
		goodbye = "Farewell, " + s.hero.Name + "."
	}
	if closing := s.close(why, goodbye); errors.Is(why, errQuit) || errors.Is(why, errNoMore) || errors.Is(why, io.EOF) {
		return closing
	}
	s.host.Metrics.Drop(wire.DropCause(why))
	return why
}

func (s *session) guide() guide { return guide{&s.avatar, &s.words} }

// stay lasts from login to logout.
func (s *session) stay(mustAsk bool) (err error) {
	defer func() { err = s.endStay(err, recover()) }()
	if err := s.logIn(mustAsk); err != nil {
		return err
	}
	return s.play()
}

func (s *session) logIn(mustAsk bool) error {
	door := door{account: account{&s.avatar}}
	s.applySettings()
	s.display.ShowStatus(nil)
	s.display.IndentBuilt(false)
	door.vouch("")
	s.idle.set(s.host.LoginTimeout, s.drop, wire.LoginTimedOut)
	if err := door.identify(mustAsk); err != nil {
		return err
	}
	if err := door.readRulings(); err != nil {
		return err
	}
	if err := s.arrive(door.admission); !errors.Is(err, errCancelled) {
		return err
	}
	return nil
}

// endStay keeps a panic to the session that it happened in.
func (s *session) endStay(why error, panicked any) error {
	if panicked != nil {
		s.host.Log.Error("session panicked", "hero", s.hero.Name, "panic", panicked, "stack", string(debug.Stack()))
		why = wire.Faulted
	}
	if s.link != nil {
		s.logout(why)
	}
	return why
}

// logout tells the world and the log, however the stay ended.
func (s *session) logout(why error) {
	h := s.host
	conn := s.conn
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), farewellGrace)
	defer cancel()
	s.catchUp()
	s.schedule.reportDiscards()
	byChoice := errors.Is(why, errQuit) || errors.Is(why, errAnotherHero)
	hold := conn.Vouch != nil && !byChoice && wire.MayReturn(why) && (s.hero.Lasting || h.GuestHolds.Allow(conn.Household))
	if s.hero.Lasting {
		s.leaveNotes(ctx, why)
	}
	if byChoice && conn.Vouch != nil {
		account{&s.avatar}.endTickets(ctx)
	}
	_ = h.World.Send(context.WithoutCancel(ctx), s.link, wire.Request{Op: wire.Detach, Hold: hold})
	if !byChoice && (s.hero.Lasting || conn.Vouch != nil) {
		s.chat.keepUnconfirmed(ctx)
	}
	if s.arrived {
		h.Metrics.AddPlayers(conn.Transport, -1)
		h.Log.Info("logout", "hero", s.hero.Name, "transport", conn.Transport, "address", conn.Address, "cause", why)
	}
}

// leaveNotes saves what the hero's next connection should know. A script that
// quits between runs is not brought back there, since it will expect a new run.
func (s *session) leaveNotes(ctx context.Context, why error) {
	_, isPipe := s.display.(*display.Plain)
	scriptQuit := errors.Is(why, errQuit) && !s.needs.Hints && (isPipe || !s.typed.ended)
	resting := s.words.policy.Lobby && !scriptQuit && !errors.Is(why, wire.TakenOver)
	if !s.learnt && !resting {
		return
	}
	// At worst a hint is given twice, or a new run begun.
	_ = s.host.Store.AmendSettings(ctx, s.hero.ID, func(stored *store.Settings) {
		stored.HintsLearnt |= s.settings.HintsLearnt
		if resting {
			stored.RestingUntil = time.Now().Add(wire.TicketLife).UnixMilli()
		}
	})
}
