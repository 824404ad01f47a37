package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// An adoption is what a world keeps only as one node among several.
type adoption struct {
	expected []*player // in adopted zones, and thought to be on their way
	until    game.Tick // when they are given up on; 0 if there are none
	cutOff   bool      // from every gateway, so the clock stands still
}

// seek says what claim this world has on a hero, a name or an entry.
func (w *World) seek(q *wire.Query) wire.Answer {
	answer := wire.Answer{Load: w.zones.heroes}
	zones := w.zones.byID
	switch e, p := q.Entry, w.roster.byID[q.Asker]; {
	case e == nil && w.journal.HasUnsavedPlace(q.Asker), e == nil && p != nil && (p.run != nil || p.realm == nil && !q.ForRun):
		answer.Claim = wire.HasIt
	case e == nil && (p != nil || q.Name != "" && w.roster.nameRefusal(q.Name) != ""):
		answer.Claim = wire.HasName
	case e == nil:
	case zones[e.Beside] != nil, w.zones.nextInSeries(*e) != nil, zones[e.Zone] != nil && (e.Spec.Kind == "" || w.joinRefusal(zones[e.Zone], q.Asker) == ""):
		answer.Claim = wire.HasIt
	case w.zones.openZoneWithSpace(e.Spec) != nil:
		answer.Claim = wire.HasRoom
	}
	return answer
}

// updateCluster holds or frees the clock, and takes up the zones of dead nodes.
func (w *World) updateCluster(q *wire.Query) wire.Answer {
	h := &w.adoption
	if h.cutOff && !q.CutOff && h.until != 0 {
		h.until = w.now + ticks(w.config.Grace)
	}
	h.cutOff = q.CutOff
	w.journal.RequestAdoption(q.Adopt)
	return wire.Answer{Load: w.zones.heroes}
}

// expect keeps what the hero of an adopted zone would hear: for their gateway,
// which is most likely on its way, or on a lone server for their next login.
func (w *World) expect(p *player) {
	if w.config.Grace == 0 {
		p.run.saved.MarkAway(p.ID)
		return
	}
	p.expected = true
	w.adoption.expected, w.adoption.until = append(w.adoption.expected, p), w.now+ticks(w.config.Grace)
}

func (w *World) giveUpOnExpected() {
	for _, p := range w.adoption.expected {
		if !p.expected {
			continue
		}
		p.expected = false
		p.outbox = wire.Delivery{}
		if p.run != nil {
			w.markDisconnected(p)
		}
		w.roster.forgetIfGone(p)
	}
	w.adoption.expected = nil
	w.adoption.until = 0
}
