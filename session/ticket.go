package session

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// vouch gives a transport that can reconnect by itself the means to. The seal
// changes with the password, so a new password ends every older ticket.
func (a account) vouch(passwordHash string) {
	if a.conn.Vouch != nil {
		a.conn.Vouch(wire.Ticket{Hero: a.hero.ID, Name: a.hero.Name, Seal: seal(passwordHash)})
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
func (d *door) redeem(ticket wire.Ticket) error {
	switch hero, err := d.host.Store.HeroLike(d.ctx, ticket.Name); {
	case err == nil && hero.ID == ticket.Hero && seal(hero.Password) == ticket.Seal:
		return d.logIn(hero, ticket.Gently)
	case errors.Is(err, store.ErrNotFound) && ticket.Seal == "":
		if _, err := d.rulingsOn(ticket.Name); err != nil {
			return err
		}
		err := d.attach(wire.Request{Hero: &wire.Hero{ID: ticket.Hero, Name: ticket.Name}, Resume: true, Gently: ticket.Gently})
		d.returning = err == nil
		if d.returning {
			d.vouch("")
		}
		return err
	}
	return errCancelled
}
