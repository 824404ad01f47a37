package account

import "catacomb/internal/wire"

// A Snapshot is what a suspended session knows of its account.
type Snapshot struct {
	Ticket   wire.Ticket `json:"ticket,omitzero"`
	ByTicket bool        `json:"by_ticket,omitempty"`
}

// Snapshot returns the account's state.
func (a *Account) Snapshot() Snapshot { return Snapshot{Ticket: a.ticket, ByTicket: a.byTicket} }

// Restore gives the account its earlier state, and the client a ticket for the hero's new link. The hero must be attached.
func (a *Account) Restore(s Snapshot) {
	a.byTicket = s.ByTicket
	a.ticket = s.Ticket
	a.ticket.Link = a.player.LinkID()
	a.sendTicket()
}
