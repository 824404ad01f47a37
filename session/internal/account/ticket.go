package account

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"catacomb/internal/wire"
)

// UsesTickets reports whether the client can reconnect by itself, as a browser does.
func (a *Account) UsesTickets() bool { return a.config.SendTicket != nil }

// NoteTicketLogin records that the player has logged in with only a ticket.
func (a *Account) NoteTicketLogin() { a.byTicket = true }

// IssueTicket gives the client a ticket that logs the hero in again. Before a login, it clears the client's ticket.
func (a *Account) IssueTicket(passwordHash string) {
	a.ticket = wire.Ticket{}
	if p := a.player; p.IsAttached() {
		a.ticket = wire.Ticket{
			Hero:          p.Hero.ID,
			Name:          p.Hero.Name,
			PasswordStamp: PasswordStamp(passwordHash),
			Link:          p.LinkID(),
			Issued:        time.Now().UnixMilli(),
		}
	}
	a.sendTicket()
}

// sendTicket adds a guest's settings to the ticket, because they are stored nowhere else.
func (a *Account) sendTicket() {
	if !a.UsesTickets() {
		return
	}
	ticket := a.ticket
	if a.player.IsAttached() && !a.player.Hero.Registered {
		// Settings are plain data, which cannot fail to marshal.
		settings, _ := json.Marshal(a.conv.Settings)
		ticket.Settings = string(settings)
	}
	a.config.SendTicket(ticket)
}

// RevokeTickets voids all of the hero's tickets, whichever browser holds them.
func (a *Account) RevokeTickets(ctx context.Context) {
	p := a.player
	cutoff := max(time.Now().UnixMilli(), a.ticket.Issued+1)
	if err := p.Store.CancelTickets(ctx, p.Hero.ID, cutoff); err != nil {
		p.Log.Error("cannot end a hero's tickets", "hero", p.Hero.Name, "error", err)
	}
	if a.UsesTickets() {
		a.config.SendTicket(wire.Ticket{})
	}
}

// PasswordStamp returns the digest that ties a ticket to a password, so that a new password voids every older ticket.
func PasswordStamp(passwordHash string) string {
	if passwordHash == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(passwordHash))
	return hex.EncodeToString(sum[:8])
}
