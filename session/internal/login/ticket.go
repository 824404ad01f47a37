package login

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/conversation"
)

// ErrVoidTicket means that a ticket has been revoked, or no longer matches its hero's password.
var ErrVoidTicket = errors.New("the ticket is void")

// TicketHolder returns the registered hero whom a verified ticket logs in.
// It returns store.ErrNotFound for a ticket that has not been revoked, but whose name no registered hero has.
func TicketHolder(ctx context.Context, db *store.Store, ticket wire.Ticket) (store.Hero, error) {
	if revoked, err := db.IsTicketCancelled(ctx, ticket); revoked || err != nil {
		return store.Hero{}, cmp.Or(err, ErrVoidTicket)
	}
	hero, err := db.HeroLike(ctx, ticket.Name)
	if err != nil {
		return hero, err
	}
	if hero.ID != ticket.Hero || account.PasswordStamp(hero.Password) != ticket.PasswordStamp {
		return hero, ErrVoidTicket
	}
	return hero, nil
}

// useTicket logs in with a ticket, or returns ErrCancelled.
// It asks before it takes the hero from any connection but the one that the ticket was issued to.
func (l *login) useTicket(ticket wire.Ticket) error {
	if ticket.NoTakeover {
		return l.attachByTicket(ticket, wire.Request{NoTakeover: true})
	}
	err := l.attachByTicket(ticket, wire.Request{NoTakeover: ticket.Link != 0, Replaces: ticket.Link})
	isOnlineElsewhere := errors.Is(err, conversation.ErrCancelled) && l.player.LastRefusal() == wire.AlreadyOnline
	if !isOnlineElsewhere {
		return err
	}
	if err := l.conv.Confirm("Bring " + ticket.Name + " here, and close that other connection"); err != nil {
		return err
	}
	return l.attachByTicket(ticket, wire.Request{})
}

func (l *login) attachByTicket(ticket wire.Ticket, request wire.Request) error {
	hero, err := TicketHolder(l.conv.Ctx, l.player.Store, ticket)
	if errors.Is(err, store.ErrNotFound) && ticket.PasswordStamp == "" {
		return l.attachGuest(ticket, request)
	}
	if err != nil {
		return conversation.ErrCancelled
	}
	if err := l.attachRegistered(hero, request); err != nil {
		return err
	}
	l.account.NoteTicketLogin()
	return nil
}

func (l *login) attachGuest(ticket wire.Ticket, request wire.Request) error {
	if err := l.checkAs(ticket.Name, permit.Connect); err != nil {
		return err
	}
	// A ticket that carries no settings leaves the defaults.
	var settings store.Settings
	_ = json.Unmarshal([]byte(ticket.Settings), &settings)

	request.Hero = &wire.Hero{ID: ticket.Hero, Name: ticket.Name, NoWatchers: settings.NoWatchers}
	request.Resume = true
	if err := l.player.Attach(request); err != nil {
		return err
	}
	l.result.Returning = true
	l.account.LoadSettings(settings)
	l.account.IssueTicket("")
	return nil
}
