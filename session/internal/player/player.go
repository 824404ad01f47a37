// Package player owns a session's link to the world. It sends a hero's requests one at a time, and knows who and where
// the hero is. Package session makes one Player for each login, and the other packages under session act through it.
package player

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
)

// ErrLater puts the current command back in the queue, to be run again once the hero is free.
var ErrLater = errors.New("later")

// An Origin says where a connection comes from. Its fields are described in session.Conn.
type Origin struct {
	Transport string
	Address   string
	Household string
	Key       string
}

// A Player is one hero on one connection.
type Player struct {
	Conv   *conversation.Conversation
	Origin Origin

	World wire.World
	Log   *slog.Logger
	// Store and Metrics are nil in a game that is played without a server.
	Store   *store.Store
	Metrics *metrics.Metrics

	// Hero is zero until Attach succeeds. SyncHero tells the world about any later change.
	Hero wire.Hero
	// At is where the last delivery placed the hero. Its Zone is zero between games.
	At wire.Location
	// HeldRun is the run that waits while the hero visits a realm. Its Kind is empty if there is none.
	HeldRun game.Spec

	// link is nil until the world has accepted a hero.
	link *wire.Link
	// syncedHero is the Hero as the world last heard of it.
	syncedHero wire.Hero
	// reply and refusal answer the latest request.
	reply   wire.Reply
	refusal string
}

// IsAttached reports whether the world has accepted a hero on this connection.
func (p *Player) IsAttached() bool { return p.link != nil }

// LinkID identifies this connection to the world. The player must be attached.
func (p *Player) LinkID() int64 { return p.link.ID }

// Deliveries returns the channel on which the world's messages arrive. It is nil until the player is attached.
func (p *Player) Deliveries() <-chan *wire.Delivery {
	if p.link == nil {
		return nil
	}
	return p.link.Deliveries()
}

// NoteReply records any reply that a delivery carries, which ends the wait in Call.
func (p *Player) NoteReply(d *wire.Delivery) {
	if d.Reply != wire.NoReply {
		p.reply = d.Reply
		p.refusal = d.Refusal
	}
}

// LastRefusal returns the world's reason for refusing the latest request.
func (p *Player) LastRefusal() string { return p.refusal }

// Call sends a request and waits for its reply. Only one request is in flight at a time, so every hero gets a fair
// share of the world, and pasted lines keep their order.
func (p *Player) Call(request wire.Request) (wire.Reply, error) {
	p.Conv.SendGameQuestion()
	p.reply = wire.NoReply
	if p.Metrics != nil && request.Op == wire.Act {
		defer p.Metrics.ObserveReply(time.Now())
	}
	if err := p.World.Send(p.Conv.Ctx, p.link, request); err != nil {
		return wire.NoReply, err
	}
	// The first wait does not flush, so that the echo and a quick reply go out in one write.
	err := p.Conv.Wait(nil)
	for err == nil && p.reply == wire.NoReply {
		err = p.Conv.FlushAndWait(nil)
	}
	return p.reply, err
}

// Attach asks the world to let this connection play the request's hero. If the world refuses, the player is told why.
func (p *Player) Attach(request wire.Request) error {
	hero := request.Hero
	p.link = p.Conv.NewLink(hero.ID)
	hero.Link = p.link.ID
	hero.Transport = p.Origin.Transport
	hero.Address = p.Origin.Address
	hero.Key = p.Origin.Key
	hero.WantsStatus = p.Conv.Needs.Status
	p.Hero = *hero
	p.syncedHero = *hero

	request.Op = wire.Attach
	reply, err := p.Call(request)
	if err != nil || reply == wire.Done {
		return err
	}
	p.Hero = wire.Hero{}
	p.link = nil
	if p.refusal == wire.AlreadyOnline {
		p.Conv.Notify(hero.Name + " is already online.")
		return conversation.ErrCancelled
	}
	return p.Conv.Reject("%s", p.refusal)
}

// CancelAttach gives up a hero who has not yet played, so that the connection can log in again.
func (p *Player) CancelAttach() error {
	link := p.link
	p.Hero = wire.Hero{}
	p.link = nil
	p.At = wire.Location{}
	return p.World.Send(p.Conv.Ctx, link, wire.Request{Op: wire.Detach})
}

// Detach tells the world that the hero has gone. With hold, the world keeps the hero's place for a reconnection.
func (p *Player) Detach(ctx context.Context, hold bool) error {
	return p.World.Send(ctx, p.link, wire.Request{Op: wire.Detach, HoldPlace: hold})
}

// SendHeroIfChanged tells the world if anything that it knows about the hero has changed.
func (p *Player) SendHeroIfChanged() error {
	settings := &p.Conv.Settings
	usesReader := settings.Reader || p.Conv.Needs.Reader
	p.Hero.NoWatchers = settings.NoWatchers
	p.Hero.WantsStatus = p.Conv.Needs.Status
	p.Hero.Title = settings.Title
	p.Hero.Gender = wording.Gender(settings.Gender)
	p.Hero.WaitsForOrders = settings.Wait == "on" || settings.Wait == "" && usesReader
	if p.Hero == p.syncedHero {
		return nil
	}
	hero := p.Hero
	p.syncedHero = hero
	_, err := p.Call(wire.Request{Op: wire.Update, Hero: &hero})
	return err
}

// Noun returns the hero's name, for a phrase that agrees with their gender.
func (p *Player) Noun() wording.Name { return wording.HeroName(p.Hero.Name, p.Hero.Gender) }

// Entrant identifies the player to the store, which allows each hero, name and key one ranked try.
func (p *Player) Entrant() store.Entrant {
	return store.Entrant{ID: p.Hero.ID, Name: p.Hero.Name, Key: p.Origin.Key}
}

// StoreFailed logs a database error, and tells the player only what it means for them.
func (p *Player) StoreFailed(consequence string, err error) error {
	if p.Conv.Ctx.Err() != nil {
		// The query failed only because the connection has ended.
		return context.Cause(p.Conv.Ctx)
	}
	p.Log.Error("database error", "hero", p.Hero.Name, "doing", consequence, "error", err)
	consequence = p.Conv.Words.Translate(consequence)
	if errors.Is(err, store.ErrDamaged) {
		return p.Conv.Decline("server_record_damaged", "consequence", consequence)
	}
	return p.Conv.Decline("server_database_failed", "consequence", consequence)
}

// ExplainBuildError tells the player what the build service has refused, or that it has failed. It returns nil for nil.
func (p *Player) ExplainBuildError(err error) error {
	refusal, isRefusal := errors.AsType[build.Refusal](err)
	switch {
	case isRefusal:
		return p.Conv.Reject("%s", refusal)
	case errors.Is(err, wire.ErrOutOfReach):
		return p.Conv.Reject("The world is paused. Try again in a moment.")
	case err != nil:
		return p.StoreFailed("That is not done", err)
	}
	return nil
}
