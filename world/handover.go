package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A handover is what a world keeps only as one node among several.
type handover struct {
	expected []*player // in adopted zones, and thought to be on their way
	until    game.Tick // when they are given up on; 0 if there are none
	cutOff   bool      // from every gateway, so the clock stands still
}

// seek says what claim this world has on a hero, a name or an entry.
func (w *World) seek(q *wire.Query) wire.Answer {
	answer := wire.Answer{Load: w.zones.heroes}
	zones := w.zones.byID
	switch e, p := q.Entry, w.roster.byID[q.Asker]; {
	case e == nil && w.journal.Places(q.Asker), e == nil && p != nil && (p.zone != nil || p.realm == nil && !q.ForRun):
		answer.Claim = wire.HasIt
	case e == nil && (p != nil || q.Name != "" && w.roster.conflict(q.Name) != ""):
		answer.Claim = wire.HasName
	case e == nil:
	case zones[e.Beside] != nil, w.zones.sequelFor(*e) != nil, zones[e.Zone] != nil && (e.Spec.Kind == "" || w.turnsAway(zones[e.Zone], q.Asker) == ""):
		answer.Claim = wire.HasIt
	case w.zones.withRoom(e.Spec) != nil:
		answer.Claim = wire.HasRoom
	}
	return answer
}

// tend holds or frees the clock, and takes up the zones of dead nodes.
func (w *World) tend(q *wire.Query) wire.Answer {
	h := &w.handover
	if h.cutOff && !q.CutOff && h.until != 0 {
		h.until = w.now + ticks(w.config.Grace)
	}
	h.cutOff = q.CutOff
	w.journal.Adopt(q.Adopt)
	return wire.Answer{Load: w.zones.heroes}
}

// expect keeps what the hero of an adopted zone would hear: for their gateway,
// which is most likely on its way, or on a lone server for their next login.
func (w *World) expect(p *player) {
	if w.config.Grace == 0 {
		p.zone.saved.MarkAway(p.ID)
		return
	}
	p.expected = true
	w.handover.expected, w.handover.until = append(w.handover.expected, p), w.now+ticks(w.config.Grace)
}

func (w *World) stopExpecting() {
	for _, p := range w.handover.expected {
		if !p.expected {
			continue
		}
		p.expected = false
		p.outbox = wire.Delivery{}
		if p.zone != nil {
			w.markCutOff(p)
		}
		w.roster.forgetIfGone(p)
	}
	w.handover.expected = nil
	w.handover.until = 0
}
