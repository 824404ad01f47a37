package session

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/client/display"
	"catacomb/internal/content/shelf"
	"catacomb/internal/games"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/ops/motd"
	"catacomb/internal/ops/quota"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/login"
)

// A Host holds what every session on a server shares. Its exported fields must not change once it is serving.
type Host struct {
	World  wire.World
	Worlds *shelf.Shelf
	Log    *slog.Logger
	// Solo is set for a game that is played without a server. All the fields below it are then left unset.
	Solo *Solo

	Store        *store.Store
	Passwords    *password.Guard
	Console      *admin.Console
	BuildService *build.Service
	Metrics      *metrics.Metrics

	// These quotas are counted by address, because a new connection or a new guest costs nothing to make.
	NewAccounts *quota.Hourly
	Shouts      *quota.Paced
	Letters     *quota.Paced
	Reports     *quota.Hourly
	// GuestHolds limits how often the world keeps the place of a guest whose connection is lost.
	GuestHolds *quota.Paced

	// Name is the server's name, and Message is its message of the day. Both are optional.
	Name    string
	Message *motd.File
	// Start names the game that a newcomer starts in, as it would follow play. If it is empty, the catacomb is used.
	Start      string
	Offer      games.Offer
	InviteOnly bool

	// Rate is how many lines a connection may run each second, after a burst. Zero is no limit.
	Rate int
	// RestInBacklog makes a connection rest often while it works through a backlog of lines. It needs a Rate.
	// A cluster has no use for it, because every line there already waits for the network.
	RestInBacklog bool
	// LoginTimeout is the time allowed for each answer before the game starts. Zero is no limit.
	LoginTimeout time.Duration
	// IdleTimeout is the time allowed between lines after that. Zero is no limit.
	IdleTimeout time.Duration

	live liveConversations
}

// Solo describes a single game that is played without a server.
type Solo struct {
	// Game is what a player would type after play.
	Game string
	// Name is the hero's name. If it is empty, the player is asked.
	Name string
	// Seed fixes the dice. If it is nil, they are random.
	Seed *int64
}

// A Conn is one player's connection, whether SSH, telnet, a WebSocket or the local terminal carries it.
type Conn struct {
	Stream io.ReadWriter
	// Abort frees a Read or Write that is blocked. It must be safe to call from any goroutine.
	Abort   func()
	Display display.Display
	// Resizes carries the new size of the window. Only a terminal has it.
	Resizes <-chan display.Size

	// Transport names the kind of connection, for logs and metrics.
	Transport string
	Address   string
	// Household is the range of addresses that count as one for quotas.
	Household string
	// Key is the fingerprint of the SSH key that the client has proved that it holds, if any.
	Key string
	// Ticket, if set, has been verified by the transport. It is tried before any question is asked.
	Ticket *wire.Ticket

	// LoggedIn, if set, is called at each login.
	LoggedIn func()
	// LastHeard, if set, returns when the client last sent anything, including what the transport does not pass on.
	LastHeard func() time.Time
	// SendTicket, if set, is given each ticket that could log the player in again. The zero ticket withdraws the last one.
	SendTicket func(wire.Ticket)
}

// ErrVoidTicket means that a ticket does not log in a registered hero.
var ErrVoidTicket = login.ErrVoidTicket

// Checker returns the judge of what a hero may do on this host.
func (h *Host) Checker() permit.Checker {
	judge := permit.Checker{Store: h.Store, InviteOnly: h.InviteOnly}
	if h.Console != nil {
		judge.AdminKeys = h.Console.AdminKeys
	}
	return judge
}

// BuilderBy returns the registered hero whom a verified ticket would log in from an address.
// It serves the browser's editor, whose requests have no session.
func (h *Host) BuilderBy(ctx context.Context, ticket wire.Ticket, address string) (build.Builder, error) {
	hero, err := login.TicketHolder(ctx, h.Store, ticket)
	if errors.Is(err, store.ErrNotFound) {
		return build.Builder{}, ErrVoidTicket
	}
	if err != nil {
		return build.Builder{}, err
	}
	judge := h.Checker()
	who := permit.Caller{Hero: hero.ID, Name: hero.Name, Address: address, ByTicket: true}
	err = judge.Check(ctx, who, permit.Connect)
	if isBanned := errors.As(err, new(wire.Farewell)); isBanned {
		return build.Builder{}, ErrVoidTicket
	}
	if err != nil {
		return build.Builder{}, err
	}
	return build.Builder{ID: hero.ID, Name: hero.Name, Speaker: who, IsAdmin: judge.Allows(ctx, who, permit.Administer)}, nil
}
