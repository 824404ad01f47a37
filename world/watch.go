package world

import (
	"slices"

	"catacomb/internal/wire"
)

const maxWatchers = 32

// watchRefusal says why a hero cannot be watched, or nothing if they can.
func watchRefusal(star *player) string {
	switch {
	case star == nil || star.link == nil:
		return "That hero has gone."
	case star.NoWatchers:
		return star.Name + " does not allow watchers."
	case star.currentZone() == nil || star.currentZone().Spec.Policy().Lobby:
		return star.Name + " is not in a game."
	case star.currentZone().Policy().BuildersOnly:
		return star.Name + " is building, and only builders may see a draft."
	case len(star.watchers) == maxWatchers:
		return star.Name + " has all the watchers there is room for."
	}
	return ""
}

func (o *outboxes) watch(p, star *player, in wire.ZoneID) {
	refusal := watchRefusal(star)
	if refusal == "" && star.currentZone().id != in {
		refusal = "That run is over."
	}
	if refusal != "" {
		o.refuse(p, refusal)
		return
	}
	p.watching = star
	star.watchers = append(star.watchers, p)
	o.notify(p, "You watch "+star.Name+" in "+star.currentZone().Spec.String()+". Type stop to look away.")
	o.notify(star, p.Name+" is watching your run. Type settings watch off to forbid that.")
}

func (o *outboxes) relay(star *player, m *wire.Message) {
	relayed := wire.ForBystander(wire.Relay(star.Name, m))
	for _, p := range star.watchers {
		o.tell(p, relayed)
	}
}

func (o *outboxes) stopWatching(p *player) {
	if star := p.watching; star != nil {
		p.watching, star.watchers = nil, slices.DeleteFunc(star.watchers, func(other *player) bool { return other == p })
		o.notify(p, "You are no longer watching "+star.Name+".")
	}
}

// endAllWatching stops all watching that a hero is part of.
func (o *outboxes) endAllWatching(p *player) {
	o.stopWatching(p)
	for len(p.watchers) > 0 {
		o.stopWatching(p.watchers[0])
	}
}
