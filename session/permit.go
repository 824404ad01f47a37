package session

import (
	"errors"

	"catacomb/internal/login/permit"
	"catacomb/internal/wire"
)

// Judge returns what decides what a hero may do on this host.
func (h *Host) Judge() permit.Judge {
	judge := permit.Judge{Store: h.Store, InviteOnly: h.InviteOnly}
	if h.Console != nil {
		judge.AdminKeys = h.Console.Keys
	}
	return judge
}

// identity is all that the connection has shown of who the hero is.
func (a *avatar) identity() permit.Caller {
	return permit.Caller{Hero: a.hero.ID, Name: a.hero.Name, Key: a.conn.Key, Address: a.conn.Address, ByTicket: a.byTicket}
}

func (a *avatar) isAdmin() bool {
	return a.host.Judge().Allows(a.ctx, a.identity(), permit.Administer)
}

// check tells the player of a refusal, and gives errCancelled. A ban ends the session.
func (a *avatar) check(who permit.Caller, action permit.Action) error {
	err := a.host.Judge().Check(a.ctx, who, action)
	switch {
	case err == nil, errors.Is(err, permit.ErrIgnored), errors.As(err, new(wire.Farewell)):
		return err
	case errors.Is(err, permit.ErrNeedsPassword):
		return account{a}.askPasswordAgain()
	case errors.As(err, new(permit.Refusal)):
		return a.reject("%s", err)
	}
	return a.storeFailed("That cannot be done just now", err)
}
