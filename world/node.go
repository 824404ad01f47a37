package world

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// What a world needs only as one node among several.

// seek says what claim this world has on a hero, a name or an entry.
func (w *World) seek(q *wire.Query) wire.Answer {
	answer := wire.Answer{Load: w.seated}
	switch e := q.Entry; {
	case e == nil && w.roster.byID[q.Asker] != nil:
		answer.Claim = wire.HasIt
	case e == nil && q.Name != "" && w.roster.conflict(q.Name) != "":
		answer.Claim = wire.HasName
	case e == nil:
	case w.zones[e.Beside] != nil, w.zones[e.Zone] != nil && (e.Spec.Kind == "" || w.turnsAway(w.zones[e.Zone], q.Asker) == ""):
		answer.Claim = wire.HasIt
	case w.withRoom(e.Spec) != nil:
		answer.Claim = wire.HasRoom
	}
	return answer
}

// tend holds or frees the clock, and takes up the zones of dead nodes.
func (w *World) tend(q *wire.Query) wire.Answer {
	if w.cutOff && !q.CutOff && w.expectUntil != 0 {
		w.expectUntil = w.now + ticks(w.config.Grace)
	}
	w.cutOff = q.CutOff
	for _, dead := range q.Adopt {
		if b := w.saveNow(); !slices.Contains(b.Adopt, dead) {
			b.Adopt = append(b.Adopt, dead)
		}
	}
	return wire.Answer{Load: w.seated}
}

// expect treats the hero of an adopted zone as present, and keeps what they
// would hear, since their gateway is most likely on its way.
func (w *World) expect(p *player) {
	if w.config.Grace == 0 {
		w.markAway(p, 0)
		return
	}
	p.expected = true
	w.expected, w.expectUntil = append(w.expected, p), w.now+ticks(w.config.Grace)
}

func (w *World) stopExpecting() {
	for _, p := range w.expected {
		if !p.expected {
			continue
		}
		p.expected, p.outbox = false, wire.Delivery{}
		if p.zone != nil {
			w.markAway(p, 0)
		}
		w.roster.forgetIfGone(p)
	}
	w.expected, w.expectUntil = nil, 0
}

// carryOn wakes a hero who was given up on before their gateway found them again.
func (w *World) carryOn(p *player) {
	if p.zone != nil && slices.ContainsFunc(p.zone.Heroes, func(h *game.Hero) bool { return h.ID == p.ID && h.Away }) {
		w.act(p, game.Input{Kind: game.Back})
	}
}
