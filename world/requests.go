package world

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

func (w *World) serve(link *wire.Link, request wire.Request) {
	if request.Op == wire.Attach {
		w.attach(link, *request.Hero)
		return
	}
	p := w.roster.byID[link.Hero]
	if p == nil || p.link == nil || p.link.ID != link.ID {
		return // from a connection that has been dropped or replaced
	}
	w.outbox(p).Reply = wire.Done
	switch request.Op {
	case wire.Enter:
		w.enter(p, *request.Entry)
	case wire.Act:
		w.act(p, request.Input)
	case wire.Detach:
		w.detach(p)
	}
}

func (w *World) attach(link *wire.Link, hero wire.Hero) {
	if conflict := w.roster.conflict(hero.Name); conflict != "" {
		link.Post(wire.Delivery{Reply: wire.Refused, Refusal: conflict})
		return
	}
	p := w.roster.add(hero)
	p.link = link
	w.roster.online++
	w.outbox(p).Reply = wire.Done
}

func (w *World) detach(p *player) {
	p.link, p.outbox = nil, wire.Delivery{}
	w.roster.online--
	if p.zone != nil {
		w.step(p.zone, game.Input{Kind: game.Away, Hero: p.ID, Until: w.now})
	}
	w.roster.forgetIfGone(p)
}

func (w *World) act(p *player, input game.Input) {
	if p.zone == nil {
		// The run ended while the command was on its way.
		w.outbox(p).Reply = wire.Deferred
		return
	}
	input.Hero = p.ID
	if w.step(p.zone, input).Deferred {
		w.outbox(p).Reply = wire.Deferred
	}
}

func (w *World) enter(p *player, entry wire.Entry) {
	if p.zone != nil {
		w.refuse(p, "You are already in a game.")
		return
	}
	z, refusal := w.zoneFor(p, entry)
	if z == nil {
		w.refuse(p, refusal)
		return
	}
	p.zone = z
	w.step(z, game.Input{Kind: game.Enter, Hero: p.ID, Text: p.Name})
}

// zoneFor finds or opens the zone that an entry asks for.
func (w *World) zoneFor(p *player, entry wire.Entry) (z *zone, refusal string) {
	spec := entry.Spec
	if entry.Zone != 0 {
		z = w.zones[entry.Zone]
		if refusal = w.turnsAway(z, p.ID); refusal == "" {
			return z, ""
		} else if spec.Kind == "" {
			return nil, refusal
		}
	}
	layout := w.config.Worlds.Get(spec.World)
	if spec.Kind == game.Adventure && layout == nil {
		return nil, "That world is no longer here. Type play to see the games."
	}
	if spec.Kind.IsOpen() {
		for _, z := range w.byAge {
			if z.Spec.Kind == spec.Kind && z.Spec.World == spec.World && len(z.Heroes) < w.config.Capacity {
				return z, ""
			}
		}
	}
	seed := seedOr(entry.Seed)
	if spec.Kind == game.Shared {
		spec.Size, seed, w.nextSeed = w.size, w.nextSeed, wire.NewID()
	}
	return w.addZone(wire.ZoneID(wire.NewID()), game.New(spec, layout, seed, w.pace())), ""
}

// pace keeps the smallest pace from rounding down to none.
func (w *World) pace() game.Tick {
	if w.config.Pace == 0 {
		return 0
	}
	return max(1, ticks(w.config.Pace))
}

// turnsAway says why a hero cannot join a zone, or nothing if they can.
func (w *World) turnsAway(z *zone, hero game.HeroID) string {
	if z == nil {
		return "That game is over."
	}
	if refusal, ok := z.Admits(hero); !ok {
		return refusal
	}
	if len(z.Heroes) >= w.config.Capacity {
		return fmt.Sprintf("That game is full: it holds %s.", game.Count(w.config.Capacity, "hero", "heroes"))
	}
	return ""
}
