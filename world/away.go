package world

import (
	"time"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// markAway tells a hero's run that they have gone. A registered hero's place is held for as long as the game's policy says,
// and a guest's for guestHold.
func (w *World) markAway(p *player, guestHold time.Duration) {
	hold := ticks(guestHold)
	if p.Registered {
		hold = p.run.Policy().Hold
	}
	p.away = true
	w.step(p.run, game.Input{Kind: game.Away, Hero: p.ID, Until: w.now + hold})
}

// ticketHold returns how long to hold the place of a guest whose server died, so that no session could ask for a hold.
func ticketHold(id game.HeroID) time.Duration {
	if wire.HoldsTicket(id) {
		return wire.TicketLifetime
	}
	return 0
}

// welcomeBack tells a returning hero what they missed. If they are alone in a portable run,
// it moves them to a zone where others are playing the same game.
func (w *World) welcomeBack(p *player) {
	from := p.run
	p.away = false
	if missed := from.saved.Missed(p.ID); len(missed) > 0 {
		w.outboxes.notify(p, "While you were away:")
		for _, relayed := range missed {
			w.outboxes.tell(p, wire.ForActor(relayed))
		}
	}
	if !from.Policy().Portable || len(from.Heroes) > 1 {
		return
	}
	for _, z := range w.zones.openZones(from.Spec) {
		if z != from && !w.zones.isFull(z) && z.CanTakeOver(from.Zone, from.Hero(p.ID)) {
			w.transfer(p, z)
			return
		}
	}
}

// transfer moves a hero and their run to another zone of the same game.
func (w *World) transfer(p *player, to *zone) {
	from := p.run
	hero := from.Hero(p.ID)
	if from.saved != nil {
		from.saved.MoveHero(p.ID, to.saved)
	}
	p.run = to
	w.step(from, game.Input{Kind: game.Withdraw, Hero: p.ID})
	w.step(to, game.Input{Kind: game.Rejoin, Hero: p.ID, Traveller: hero})
}

// parkAbsentHeroes frees the memory of runs that are only waiting for their heroes. If every hero is absent, the zone is
// saved and removed. Otherwise each absent hero with a portable run is moved to a zone of their own, which is then parked.
func (w *World) parkAbsentHeroes(z *zone) {
	if z.saved == nil || z.Policy().StaysLoaded || z.closed {
		return
	}
	var absent []*player
	for _, h := range z.Heroes {
		if p := w.roster.byID[h.ID]; p != nil && canPark(z, h, p) {
			absent = append(absent, p)
		}
	}
	switch {
	case len(absent) == len(z.Heroes):
		w.zones.remove(z)
		z.saved.Park()
		for _, p := range absent {
			p.run = nil
			w.roster.forgetIfGone(p)
		}
	case z.Policy().Portable:
		for _, p := range absent {
			state := w.factory.open(z.Spec, z.Layout, nil)
			if state == nil || p.run != z {
				return
			}
			id := wire.ZoneID(wire.NewID())
			w.transfer(p, w.addZone(id, state, w.journal.Open(id, state)))
			if p.run != nil {
				w.markAway(p, 0)
			}
		}
	}
}

func canPark(z *zone, h *game.Hero, p *player) bool {
	isRunWatched := len(p.watchers) > 0 && p.realm == nil
	return h.Away && !p.isPlayingRun() && p.Registered && !isRunWatched && z.Fights.Of(h) == nil
}
