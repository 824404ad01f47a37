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
func (s *session) vouch(passwordHash string) {
	if s.Vouch != nil {
		s.Vouch(wire.Ticket{Hero: s.hero.ID, Name: s.hero.Name, Seal: seal(passwordHash)})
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
func (s *session) redeem(ticket wire.Ticket) error {
	switch hero, err := s.Store.HeroLike(s.ctx, ticket.Name); {
	case err == nil && hero.ID == ticket.Hero && seal(hero.Password) == ticket.Seal:
		return s.logIn(hero, ticket.Gently)
	case errors.Is(err, store.ErrNotFound) && ticket.Seal == "":
		if _, err := s.rulingsOn(ticket.Name); err != nil {
			return err
		}
		err := s.attach(wire.Request{Hero: &wire.Hero{ID: ticket.Hero, Name: ticket.Name}, Resume: true, Gently: ticket.Gently})
		if s.returning = err == nil; s.returning {
			s.vouch("")
		}
		return err
	}
	return errCancelled
}
