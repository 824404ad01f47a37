package session

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A panel adds what only the session knows to the zone's status, and shows it.
type panel struct {
	*avatar
	status  *game.Status // as the world last sent it
	waiting []string
	bank    []game.Fact // shown between runs; nil until it has been read
	stopper bool        // a button for stop is on offer
}

// refresh takes a new status, or nil if only the situation may have changed.
func (p *panel) refresh(status *game.Status) {
	p.narrator.endRound(p.at.Clocked, p.display.Show) // a reader has it in place of the panel
	if status != nil {
		p.status = status
		if !status.Safe {
			p.bank = nil
		}
	}
	if status != nil || p.stopper != p.canStop() {
		p.draw()
	}
}

func (p *panel) showWaiting(lines []string) {
	if !slices.Equal(lines, p.waiting) {
		p.waiting = lines
		p.draw()
	}
}

// countBank reads the hero's banked gold, once for each stay in the lobby.
func (p *panel) countBank() {
	switch {
	case p.status == nil || !p.status.Safe || p.host.Store == nil:
		p.bank = nil
	case p.bank == nil:
		p.bank = []game.Fact{}
		if totals, err := p.host.Store.Totals(p.ctx, p.hero.ID); err == nil {
			p.bank = append(p.bank, game.Figure("Banked", totals.Gold, event.Treasure))
		}
		p.draw()
	}
}

func (p *panel) canStop() bool { return len(p.waiting) > 0 || p.at.Watching != "" }

func (p *panel) draw() {
	p.stopper = p.canStop()
	if p.status == nil || !p.needs.Status {
		return
	}
	if p.terminal != nil && p.waiting == nil && p.bank == nil {
		p.display.ShowStatus(p.status) // it has no buttons
		return
	}
	shown := *p.status
	shown.Waiting, shown.Offers = p.waiting, slices.Clip(shown.Offers)
	policy := shown.Game.Policy()
	if policy.Lobby {
		shown.Facts = append(slices.Clip(shown.Facts), p.bank...)
	}
	if p.at.Watching != "" {
		shown.Where = "Watching " + p.at.Watching
		shown.Facts = append(slices.Clip(shown.Facts), game.Fact{Label: "Watch", Value: p.at.Watching, Apart: true})
	}
	for i := range sessionCommands {
		if c := &sessionCommands[i]; policy.Lobby && c.lobbyButton != "" {
			shown.Offers = append(shown.Offers, event.Choice{Label: c.lobbyButton, Line: c.name})
		} else if !policy.Lobby && c.button != "" {
			shown.Offers = append(shown.Offers, event.Choice{Label: c.button, Line: c.name})
		}
	}
	if stop := event.Choices("stop"); p.stopper && !slices.Contains(shown.Offers, stop[0]) {
		shown.Targets = append(stop, shown.Targets...)
	}
	p.display.ShowStatus(&shown)
}
