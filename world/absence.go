package world

import (
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// How long a lasting hero's place is held.
const (
	sharedHold = 15 * time.Minute
	runHold    = 30 * 24 * time.Hour
)

// markAway starts the wait for a hero whose link is gone.
func (w *World) markAway(p *player, forGuest time.Duration) {
	hold := runHold
	switch kind := p.zone.Spec.Kind; {
	case !p.Lasting:
		hold = forGuest
	case kind == game.Camp:
		hold = 0
	case kind == game.Shared:
		hold = sharedHold
	}
	w.step(p.zone, game.Input{Kind: game.Away, Hero: p.ID, Until: w.now + ticks(hold)})
}

// welcomeBack tells a returning hero what they missed, and puts an adventurer
// back among whoever else is in that world.
func (w *World) welcomeBack(p *player) {
	from := p.zone
	if t := from.tapes[p.ID]; t != nil && len(t.Missed) > 0 {
		w.notify(p, "While you were away:")
		for _, missed := range t.Missed {
			w.tell(p, wire.Say(missed))
		}
	}
	if from.Spec.Kind != game.Adventure || len(from.Heroes) > 1 {
		return
	}
	for _, z := range w.open[openKey(from.Spec)] {
		if z != from && len(z.Heroes) < w.config.Capacity && z.HasRoomFor(from.Zone, p.ID) {
			w.transfer(p, z)
			return
		}
	}
}

func (w *World) transfer(p *player, to *zone) {
	from := p.zone
	t := from.tapes[p.ID]
	delete(from.tapes, p.ID)
	traveller := w.step(from, game.Input{Kind: game.Withdraw, Hero: p.ID}).Withdrawn
	p.zone, to.tapes[p.ID] = to, t
	w.saveSoon().Places[p.ID] = store.SavedPlace{Zone: to.id, Replay: t.ID}
	w.step(to, game.Input{Kind: game.Rejoin, Hero: p.ID, Traveller: traveller})
}

// putAway takes out of memory the runs that only wait for their heroes: a whole
// zone if nobody is in it, or else each absent adventurer in a zone of their own.
func (w *World) putAway(z *zone) {
	if z.tapes == nil || z.Spec.Kind == game.Shared || z.gone || z.parked {
		return
	}
	var absent []*player
	for _, h := range z.Heroes {
		if !h.Away {
			continue
		}
		p := w.roster.byID[h.ID]
		if standing, _ := z.Standing(h.ID); p.link == nil && p.Lasting && !standing.Fighting {
			absent = append(absent, p)
		}
	}
	switch {
	case len(absent) == len(z.Heroes):
		w.removeZone(z)
		z.parked = true
		z.wantSnapshot()
		for _, p := range absent {
			p.zone = nil
			w.roster.forgetIfGone(p)
		}
	case z.Spec.Kind == game.Adventure:
		for _, p := range slices.Clone(absent) {
			w.transfer(p, w.openZone(wire.ZoneID(wire.NewID()), game.New(z.Spec, z.Layout(), wire.NewID(), z.Pace)))
			w.markAway(p, 0)
		}
	}
}
