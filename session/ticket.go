package session

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// vouch gives a transport that can reconnect by itself the means to. The seal
// changes with the password, so a new password ends every older ticket.
func (a account) vouch(passwordHash string) {
	a.ticket = wire.Ticket{}
	if a.link != nil {
		a.ticket = wire.Ticket{Hero: a.hero.ID, Name: a.hero.Name, PasswordStamp: seal(passwordHash), Link: a.link.ID, Issued: time.Now().UnixMilli()}
	}
	a.renewTicket()
}

// renewTicket has it carry a guest's settings, which nothing else keeps.
func (a account) renewTicket() {
	if a.conn.Vouch == nil {
		return
	}
	ticket := a.ticket
	if a.link != nil && !a.hero.Lasting {
		settings, _ := json.Marshal(a.settings) // plain data cannot fail
		ticket.Settings = string(settings)
	}
	a.conn.Vouch(ticket)
}

// endTickets voids the hero's, whichever page holds them.
func (a account) endTickets(ctx context.Context) {
	if err := a.host.Store.EndTickets(ctx, a.hero.ID, max(time.Now().UnixMilli(), a.ticket.Issued+1)); err != nil {
		a.host.Log.Error("cannot end a hero's tickets", "hero", a.hero.Name, "error", err)
	}
	if a.conn.Vouch != nil {
		a.conn.Vouch(wire.Ticket{})
	}
}

func seal(passwordHash string) string {
	if passwordHash == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(passwordHash))
	return hex.EncodeToString(sum[:8])
}

// redeem logs in with a ticket that the transport has verified, or gives errCancelled.
// It takes the hero unasked only from the connection that the ticket was issued to.
func (d *door) redeem(ticket wire.Ticket) error {
	if ticket.NoTakeover {
		return d.logInBy(ticket, wire.Request{NoTakeover: true})
	}
	err := d.logInBy(ticket, wire.Request{NoTakeover: ticket.Link != 0, Replaces: ticket.Link})
	if !errors.Is(err, errCancelled) || d.refusal != wire.AlreadyOnline {
		return err
	}
	if err := d.confirm("Bring " + ticket.Name + " here, and close that other connection"); err != nil {
		return err
	}
	return d.logInBy(ticket, wire.Request{})
}

// ErrVoidTicket is that of a ticket that would not log in a lasting hero.
var ErrVoidTicket = errors.New("the ticket is void")

// holderOf gives store.ErrNotFound for a ticket that stands, but whose name is no lasting hero's.
func (h *Host) holderOf(ctx context.Context, ticket wire.Ticket) (store.Hero, error) {
	if ended, err := h.Store.TicketEnded(ctx, ticket); ended || err != nil {
		return store.Hero{}, cmp.Or(err, ErrVoidTicket)
	}
	hero, err := h.Store.HeroLike(ctx, ticket.Name)
	if err == nil && (hero.ID != ticket.Hero || seal(hero.Password) != ticket.PasswordStamp) {
		err = ErrVoidTicket
	}
	return hero, err
}

// BuilderBy returns the lasting hero whom a verified ticket would log in from an address, for a request that has no session.
func (h *Host) BuilderBy(ctx context.Context, ticket wire.Ticket, address string) (build.Builder, error) {
	hero, err := h.holderOf(ctx, ticket)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrVoidTicket
	}
	if err != nil {
		return build.Builder{}, err
	}
	judge := h.Judge()
	who := permit.Caller{Hero: hero.ID, Name: hero.Name, Address: address, ByTicket: true}
	err = judge.Check(ctx, who, permit.Connect)
	if errors.As(err, new(wire.Farewell)) {
		err = ErrVoidTicket
	}
	if err != nil {
		return build.Builder{}, err
	}
	return build.Builder{ID: hero.ID, Name: hero.Name, Speaker: who, IsAdmin: judge.Allows(ctx, who, permit.Administer)}, nil
}

func (d *door) logInBy(ticket wire.Ticket, request wire.Request) error {
	switch hero, err := d.host.holderOf(d.ctx, ticket); {
	case err == nil:
		err := d.logIn(hero, request)
		d.byTicket = err == nil
		return err
	case errors.Is(err, store.ErrNotFound) && ticket.PasswordStamp == "":
		if err := d.checkAs(ticket.Name, permit.Connect); err != nil {
			return err
		}
		var settings store.Settings
		_ = json.Unmarshal([]byte(ticket.Settings), &settings) // an older ticket has none
		request.Hero = &wire.Hero{ID: ticket.Hero, Name: ticket.Name, NoWatchers: settings.NoWatchers}
		request.Resume = true
		if err := d.attach(request); err != nil {
			return err
		}
		d.returning = true
		d.adoptSettings(settings)
		d.vouch("")
		return nil
	}
	return errCancelled
}
