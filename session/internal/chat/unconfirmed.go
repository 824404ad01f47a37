package chat

import (
	"context"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// An unconfirmedTell is a tell, a whisper or the news of a gift that the player may not have seen.
// A link can die without closing, and then accepts writes for minutes. So such a message counts as delivered only once
// the client has sent something after it.
type unconfirmedTell struct {
	Letter store.Mail `json:"letter"`
	Shown  time.Time  `json:"shown"`
}

func (c *Chat) noteUnconfirmed(m *wire.Message) {
	if m.View != event.Target {
		return
	}
	letter := store.Mail{IsTell: true}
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
	if len(c.unconfirmed) < store.MaxMail {
		c.unconfirmed = append(c.unconfirmed, unconfirmedTell{Letter: letter, Shown: time.Now()})
	}
}

func (c *Chat) dropConfirmed() {
	lastHeard := c.conv.LastInput
	if c.config.LastHeard != nil {
		lastHeard = c.config.LastHeard()
	}
	for len(c.unconfirmed) > 0 && lastHeard.After(c.unconfirmed[0].Shown) {
		c.unconfirmed = c.unconfirmed[1:]
	}
}

// StoreUnconfirmed keeps the tells that the player may have missed, after a connection has been lost.
func (c *Chat) StoreUnconfirmed(ctx context.Context) {
	p := c.player
	c.dropConfirmed()
	if len(c.unconfirmed) == 0 || p.Store == nil {
		return
	}
	for _, tell := range c.unconfirmed {
		if err := p.Store.Talk().SendMail(ctx, p.Hero.ID, tell.Letter); err != nil {
			p.Log.Warn("cannot keep a tell that a hero may have missed", "hero", p.Hero.Name, "error", err)
		}
	}
	// The hero may be back already, on a connection that has finished looking in the mailbox.
	c.notifyIfOnline(ctx, p.Hero.Name, wire.ForActor(wire.TellsStored{}))
}

// ShowStoredTells shows any tells that the hero's previous connection stored after this one had logged in.
func (c *Chat) ShowStoredTells() {
	if c.hasStoredTells {
		c.hasStoredTells = false
		// The player has been told of any failure.
		_, _ = c.openMailbox()
	}
}
