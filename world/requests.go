package world

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

func (w *World) serve(link *wire.Link, request wire.Request) {
	if request.Op == wire.Attach {
		w.attach(link, request)
		return
	}
	if request.Op == wire.Enter && request.Hero != nil {
		w.attach(link, request)
	}
	p := w.speaker(link)
	if p == nil {
		return
	}
	w.outbox(p).Reply = wire.Done
	switch request.Op {
	case wire.Enter:
		w.enter(p, *request.Entry)
	case wire.Act:
		if request.Input.Kind.IsMove() && request.Epoch != 0 && request.Epoch != p.epoch {
			p.outbox.Reply = wire.Deferred
			return
		}
		w.act(p, request.Input)
	case wire.Update:
		if p.Hero, p.shown = *request.Hero, 0; p.Shy && len(p.watchers) > 0 {
			w.endShow(p)
		}
	case wire.Detach:
		w.detach(p, request.Hold)
	}
}

func (w *World) act(p *player, input game.Input) {
	// With no zone, the run ended while the command was on its way.
	if p.zone == nil || w.paused && !input.Kind.IsIdle() && input.Kind != game.Back {
		w.outbox(p).Reply = wire.Deferred
		return
	}
	switch {
	case input.Kind == game.Stop && p.watching != nil:
		w.lookAway(p)
		input.Kind = game.Look
	case input.Kind == game.Back:
		w.welcomeBack(p)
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
	if w.paused || entry.Existing && w.withRoom(entry.Spec) == nil {
		w.outbox(p).Reply = wire.Deferred
		return
	}
	z, refusal := w.zoneFor(p, entry)
	if z == nil {
		w.refuse(p, refusal)
		return
	}
	p.zone = z
	w.step(z, game.Input{Kind: game.Enter, Hero: p.ID, Text: p.Name})
	if z.Spec.Kind == game.Daily && z.tapes != nil {
		w.saveNow() // its try is already spent
	}
	if entry.Watch != 0 {
		w.watch(p, w.roster.byID[entry.Watch], entry.Beside)
	}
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
	if z := w.withRoom(spec); z != nil {
		return z, ""
	}
	seed := seedOr(entry.Seed)
	if spec.Kind == game.Shared {
		spec.Size, seed, w.nextSeed = w.size, w.nextSeed, wire.NewID()
	}
	state := game.New(spec, layout, seed, w.pace())
	if spec.Kind == game.Shared {
		state.Graves = w.graves
	}
	return w.openZone(wire.ZoneID(wire.NewID()), state), ""
}

// withRoom returns the oldest open zone of a game that is not full, or nil.
func (w *World) withRoom(spec game.Spec) *zone {
	for _, z := range w.open[openKey(spec)] {
		if len(z.Heroes) < w.config.Capacity {
			return z
		}
	}
	return nil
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
