package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// An adoption tracks the heroes of zones that this node has taken over from another, and the heroes whose gateway is restarting.
type adoption struct {
	// awaited lists the players whose gateways are probably about to reconnect them.
	awaited []*player
	// until is when the world stops waiting for them. It is 0 if nobody is awaited.
	until game.Tick
	// isCutOff is true while no gateway can reach this node. No timer fires meanwhile, since no player could answer.
	isCutOff bool
}

// awaitReconnect counts a hero as present until a deadline, and keeps their messages for when their gateway reconnects.
func (a *adoption) awaitReconnect(p *player, until game.Tick) {
	p.awaitsReconnect = true
	a.awaited = append(a.awaited, p)
	a.until = until
}

// claimOn tells a gateway how strong a claim this node has on a hero, a name or an entry. The gateway picks the strongest.
func (w *World) claimOn(q *wire.Query) (claim wire.Claim) {
	if entry := q.Entry; entry != nil {
		named := w.zones.byID[entry.Zone]
		switch {
		case w.zones.byID[entry.WatchZone] != nil, w.zones.nextInSeries(*entry) != nil:
			claim = wire.HasTarget
		case named != nil && (entry.Spec.Kind == "" || w.joinRefusal(named, q.Asker) == ""):
			claim = wire.HasTarget
		case w.zones.openZoneWithSpace(entry.Spec) != nil:
			claim = wire.HasSpace
		}
		return claim
	}
	switch p := w.roster.byID[q.Asker]; {
	case w.journal.HasUnsavedPlace(q.Asker), p != nil && (p.run != nil || p.realm == nil && !q.ForRun):
		claim = wire.HasTarget
	case p != nil, q.Name != "" && w.roster.nameRefusal(q.Name) != "":
		claim = wire.HasName
	}
	return claim
}

// updateCluster records whether this node is cut off from the gateways, and asks for the zones of dead nodes.
func (w *World) updateCluster(q *wire.Query) {
	a := &w.adoption
	if a.isCutOff && !q.CutOff && a.until != 0 {
		// The awaited heroes could not reconnect while the node was cut off, so their wait starts again.
		a.until = w.now + ticks(w.config.Grace)
	}
	a.isCutOff = q.CutOff
	w.journal.RequestAdoption(q.AdoptZonesOf)
}

func (w *World) giveUpOnReconnects() {
	for _, p := range w.adoption.awaited {
		if !p.awaitsReconnect {
			continue
		}
		p.awaitsReconnect = false
		p.outbox = outbox{}
		w.leaveUnattended(p, wire.HoldsTicket(p.ID))
	}
	w.adoption.awaited = nil
	w.adoption.until = 0
}
