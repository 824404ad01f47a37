// Package panel shows a hero's status. To the status that the zone sends, it adds what only the session knows:
// the waiting commands, the banked gold and the buttons of the session's commands. Package session calls it.
package panel

import (
	"slices"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// A Panel shows one player's status.
type Panel struct {
	player *player.Player
	conv   *conversation.Conversation
	// buttons returns the buttons of the session's commands, at the camp or in a game.
	buttons func(words *wording.Catalog, atCamp bool) []event.Choice

	// status is what the zone last sent.
	status *game.Status
	// shown is the status with the session's additions. It is nil until it is needed, and is written over at each draw.
	shown   *game.Status
	waiting []string
	// bank holds the banked gold between runs. It is nil until it has been read.
	bank []game.Fact
	// spent is what the hero had spent when bank was read.
	spent      int
	offersStop bool
}

// New returns an empty panel.
func New(p *player.Player, buttons func(words *wording.Catalog, atCamp bool) []event.Choice) *Panel {
	return &Panel{player: p, conv: p.Conv, buttons: buttons}
}

// Status returns the last status that the zone sent, or nil. It is valid only until the next Update.
func (p *Panel) Status() *game.Status { return p.status }

// Update is called after each delivery, with whichever of the two the delivery carried. The panel then owns them.
func (p *Panel) Update(status *game.Status, others *game.OtherHeroes) {
	var replaced *game.Status
	if status != nil {
		replaced = p.status
		p.status = status
		if !status.Safe {
			p.bank = nil
		}
	}
	if others != nil && p.status != nil {
		p.status.OtherHeroes, *others = *others, p.status.OtherHeroes
	}
	if status != nil || others != nil || p.offersStop != p.canStop() {
		p.draw()
	}
	// The display reads its status until it is given another, so the old one is given up last.
	wire.Statuses.Put(replaced)
	wire.HeroLists.Put(others)
}

// ShowWaiting shows the commands that are waiting for the hero to be free.
func (p *Panel) ShowWaiting(lines []string) {
	if !slices.Equal(lines, p.waiting) {
		p.waiting = lines
		p.draw()
	}
}

// UpdateBank reads the hero's banked gold, once for each stay at the camp and after each purchase.
func (p *Panel) UpdateBank() {
	switch {
	case p.status == nil || !p.status.Safe || p.player.Store == nil:
		p.bank = nil
	case p.bank == nil || p.spent != p.conv.Settings.Spent:
		p.bank = []game.Fact{}
		p.spent = p.conv.Settings.Spent
		if totals, err := p.player.Store.Totals(p.conv.Ctx, p.player.Hero.ID); err == nil {
			p.bank = append(p.bank, game.Figure("Banked", totals.Gold, event.Treasure))
			if left := totals.ToSpend(p.conv.Settings); left != totals.Gold {
				p.bank = append(p.bank, game.Figure("To spend", left, event.Treasure))
			}
		}
		p.draw()
	}
}

func (p *Panel) canStop() bool { return len(p.waiting) > 0 || p.player.At.Watching != "" }

func (p *Panel) draw() {
	p.offersStop = p.canStop()
	if p.status == nil || !p.conv.Needs.Status {
		return
	}
	if p.conv.Terminal != nil && p.waiting == nil && p.bank == nil {
		// A terminal has no buttons, so there is nothing to add and the copy is saved.
		p.conv.Display.ShowStatus(p.status)
		return
	}
	if p.shown == nil {
		p.shown = new(game.Status)
	}
	shown := p.shown
	spareOffers := shown.Offers[:0]
	// The zone's lists are never appended to in place, so that its status is not changed.
	*shown = *p.status
	shown.Waiting = p.waiting
	atCamp := shown.Game.Policy().Lobby
	if atCamp {
		shown.Facts = append(slices.Clip(shown.Facts), p.bank...)
	}
	if watched := p.player.At.Watching; watched != "" {
		shown.Where = "Watching " + watched
		shown.Facts = append(slices.Clip(shown.Facts), game.Fact{Label: "Watch", Value: watched, Apart: true})
	}
	shown.Offers = append(append(spareOffers, shown.Offers...), p.buttons(p.conv.Words, atCamp)...)
	stop := event.Choices(p.conv.Words.CommandWord("stop"))
	isStop := func(offer event.Choice) bool { return offer.Label == stop[0].Label }
	if p.offersStop && !slices.ContainsFunc(shown.Offers, isStop) {
		shown.Targets = append(stop, shown.Targets...)
	}
	p.conv.Display.ShowStatus(shown)
}
