package account

import (
	"errors"

	"catacomb/internal/build"
	"catacomb/internal/login/permit"
	"catacomb/internal/wire"
)

// Identity returns all that the connection has shown about who the hero is.
func (a *Account) Identity() permit.Caller {
	p := a.player
	return permit.Caller{Hero: p.Hero.ID, Name: p.Hero.Name, Key: p.Origin.Key, Address: p.Origin.Address, ByTicket: a.byTicket}
}

// AsBuilder identifies the hero to the build service.
func (a *Account) AsBuilder() build.Builder {
	return build.Builder{ID: a.player.Hero.ID, Name: a.player.Hero.Name, Speaker: a.Identity(), IsAdmin: a.IsAdmin()}
}

// IsAdmin reports whether the hero may use the admin commands.
func (a *Account) IsAdmin() bool { return a.Allows(a.Identity(), permit.Administer) }

// Allows reports whether an action is allowed. It tells the player nothing.
func (a *Account) Allows(who permit.Caller, action permit.Action) bool {
	return a.config.Checker.Allows(a.conv.Ctx, who, action)
}

// Check returns nil if an action is allowed, and asks for the password first if the action needs it.
// It rejects the command after a refusal. After a ban it returns a wire.Farewell, which ends the session.
func (a *Account) Check(who permit.Caller, action permit.Action) error {
	err := a.config.Checker.Check(a.conv.Ctx, who, action)
	switch {
	case err == nil, errors.Is(err, permit.ErrIgnored), errors.As(err, new(wire.Farewell)):
		return err
	case errors.Is(err, permit.ErrNeedsPassword):
		return a.Reauthenticate()
	case errors.As(err, new(permit.Refusal)):
		return a.conv.Reject("%s", err)
	}
	return a.player.StoreFailed("That cannot be done just now", err)
}

// ReadMute returns the mute that an admin has put on the hero, if any.
func (a *Account) ReadMute() (wire.Muted, error) {
	return a.config.Checker.MuteOn(a.conv.Ctx, a.Identity())
}
