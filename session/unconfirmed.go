package session

import (
	"context"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A link can die without closing, and then takes writes for minutes. So a tell, or word of a gift, counts as
// delivered only once the client has sent something since. Until then it is an unconfirmed letter.
type unconfirmedLetter struct {
	store.Letter
	shown time.Time
}

func (c *chat) noteUnconfirmed(m *wire.Message) {
	if m.View != event.Target {
		return
	}
	letter := store.Letter{IsTell: true}
	switch e := m.Event.(type) {
	case wire.Told:
		letter.Name = e.Talker
		letter.Words = e.Words
	case social.Whispered:
		letter.Words = m.Text()
	case game.ActionReport:
		if e.Act != "give" {
			return
		}
		letter.Words = m.Text()
	default:
		return
	}
	c.dropConfirmed()
	if len(c.unconfirmed) < store.MaxLetters {
		c.unconfirmed = append(c.unconfirmed, unconfirmedLetter{letter, time.Now()})
	}
}

func (c *chat) dropConfirmed() {
	heard := c.lastInput
	if c.conn.LastHeard != nil {
		heard = c.conn.LastHeard()
	}
	for len(c.unconfirmed) > 0 && heard.After(c.unconfirmed[0].shown) {
		c.unconfirmed = c.unconfirmed[1:]
	}
}

// keepUnconfirmed is for a connection that has ended without its player's saying so.
func (c *chat) keepUnconfirmed(ctx context.Context) {
	c.dropConfirmed()
	if len(c.unconfirmed) == 0 || c.host.Store == nil {
		return
	}
	for _, letter := range c.unconfirmed {
		if err := c.host.Store.Talk().SendLetter(ctx, c.hero.ID, letter.Letter); err != nil {
			c.host.Log.Warn("cannot keep a tell that a hero may have missed", "hero", c.hero.Name, "error", err)
		}
	}
	// The hero may be back already, on a connection that has looked for its letters. If not, they hear at their login.
	_, _ = c.host.World.Ask(ctx, wire.Query{Op: wire.Tell, Name: c.hero.Name, Message: wire.ForActor(wire.TellsKept{})})
}

func (c *chat) showKeptTells() {
	if c.tellsKept {
		c.tellsKept = false
		_, _ = c.showTells() // It has told the player of any failure.
	}
}
