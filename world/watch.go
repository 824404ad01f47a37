package world

import (
	"slices"

	"catacomb/internal/wire"
)

const maxWatchers = 32

// watchRefusal returns the reason why a hero cannot be watched, or "" if they can be.
func watchRefusal(watched *player) string {
	switch {
	case watched == nil || watched.link == nil:
		return "That hero has gone."
	case watched.NoWatchers:
		return watched.Name + " does not allow watchers."
	case watched.currentZone() == nil || watched.currentZone().Spec.Policy().Lobby:
		return watched.Name + " is not in a game."
	case watched.currentZone().Policy().BuildersOnly:
		return watched.Name + " is building, and only builders may see a draft."
	case len(watched.watchers) == maxWatchers:
		return watched.Name + " has all the watchers there is room for."
	}
	return ""
}

func (o *outboxes) watch(p, watched *player, zoneID wire.ZoneID) {
	refusal := watchRefusal(watched)
	if refusal == "" && watched.currentZone().id != zoneID {
		refusal = "That run is over."
	}
	if refusal != "" {
		o.refuse(p, refusal)
		return
	}
	p.watching = watched
	watched.watchers = append(watched.watchers, p)
	o.notify(p, "You watch "+watched.Name+" in "+watched.currentZone().Spec.String()+". Type stop to look away.")
	o.notify(watched, watched.words().Text("server_watched", "who", p.Name))
}

func (o *outboxes) relay(watched *player, m *wire.Message) {
	relayed := wire.ForBystander(wire.Relay(watched.Name, m))
	for _, p := range watched.watchers {
		o.tell(p, relayed)
	}
}

func (o *outboxes) stopWatching(p *player) {
	if watched := p.watching; watched != nil {
		p.watching = nil
		watched.watchers = slices.DeleteFunc(watched.watchers, func(other *player) bool { return other == p })
		o.notify(p, "You are no longer watching "+watched.Name+".")
	}
}

// endAllWatching stops a player from watching, and stops everyone who is watching them.
func (o *outboxes) endAllWatching(p *player) {
	o.stopWatching(p)
	for len(p.watchers) > 0 {
		o.stopWatching(p.watchers[0])
	}
}
