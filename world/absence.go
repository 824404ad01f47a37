package world

import (
	"time"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// markAway starts the wait for a hero whose link is gone.
func (w *World) markAway(p *player, forGuest time.Duration) {
	hold := ticks(forGuest)
	if p.Lasting {
		hold = p.run.Spec.Policy().Hold
	}
	p.away = true
	w.step(p.run, game.Input{Kind: game.Away, Hero: p.ID, Until: w.now + hold})
}

// markDisconnected is markAway for a hero whose link was lost with their server, so that no session could ask for a hold.
func (w *World) markDisconnected(p *player) {
	if wire.HoldsTicket(p.ID) {
		w.markAway(p, wire.TicketLife)
	} else {
		w.markAway(p, 0)
	}
}

// welcomeBack tells a returning hero what they missed, and if their run is
// portable, puts them back among whoever else is in that game.
func (w *World) welcomeBack(p *player) {
	from := p.run
	p.away = false
	if missed := from.saved.Missed(p.ID); len(missed) > 0 {
		w.outboxes.notify(p, "While you were away:")
		for _, relayed := range missed {
			w.outboxes.tell(p, wire.ForActor(relayed))
		}
	}
	if !from.Spec.Policy().Portable || len(from.Heroes) > 1 {
		return
	}
	for _, z := range w.zones.openZones(from.Spec) {
		if z != from && !w.zones.isFull(z) && z.HasRoomFor(from.Zone, from.Hero(p.ID)) {
			w.transfer(p, z)
			return
		}
	}
}

func (w *World) transfer(p *player, to *zone) {
	from := p.run
	traveller := from.Hero(p.ID)
	if from.saved != nil {
		from.saved.MoveHero(p.ID, to.saved)
	}
	p.run = to
	w.step(from, game.Input{Kind: game.Withdraw, Hero: p.ID})
	w.step(to, game.Input{Kind: game.Rejoin, Hero: p.ID, Traveller: traveller})
}

// parkAbsentHeroes takes out of memory the runs that only wait for their heroes: a whole
// zone if nobody is in it, or else each portable run in a zone of its own.
func (w *World) parkAbsentHeroes(z *zone) {
	policy := z.Spec.Policy()
	if z.saved == nil || policy.Resident || z.closed {
		return
	}
	var absent []*player
	for _, h := range z.Heroes {
		if p := w.roster.byID[h.ID]; h.Away && p != nil && !p.isPlayingRun() && p.Lasting && (len(p.watchers) == 0 || p.realm != nil) && z.Fights.Of(h) == nil {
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
	case policy.Portable:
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
