package realm

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
)

type rules struct {
	game.Base
	ground

	pulsing   bool
	nextPulse int // the first hero of the next one
}

func rulesOf(z *game.Zone) *rules { return z.Rules.(*rules) }

func (r *rules) Start(z *game.Zone, _ []game.Run) {
	z.Pace, r.resets = z.Pace*paces, make(map[string]int)
	r.rooms, r.placed, r.occupancy = make(map[content.RoomID]*room), make(ledger), make(occupancy)
	r.scripts.onItems = hasScriptedItems(z.Catalog)
}

func (r *rules) NewHero() any { return &resident{seen: make(map[int32]bool)} }

func (r *rules) Enter(z *game.Zone, h *game.Hero) {
	me := own(h)
	if me.isNew && !isBuilding(z, h) {
		z.Show(h, Welcome{Title: z.Layout.Title, Words: z.Layout.Realm.Welcome, Calling: h.Calling})
	}
	if me.isDisplaced {
		z.Show(h, game.Rebuilt{Moved: true})
	}
	fitGear(z, h)
	me.sparedUntil = z.Now + grace
	r.keepPulsing(z)
	r.scripts.setAlarm(z)
	r.Explore(z, h)
}

func (r *rules) Question(z *game.Zone, h *game.Hero) string {
	if z.Fights.Of(h) != nil {
		return orders.Question(h)
	}
	if isBuilding(z, h) {
		return "Building. What next?"
	}
	return "Health " + strconv.Itoa(h.Health) + " of " + strconv.Itoa(h.MaxHealth) + ". What next?"
}

func (r *rules) Stance(z *game.Zone, h *game.Hero) game.Stance {
	return game.Stance{Ordered: own(h).route != nil, Progress: level(h), Pending: h.Order.Do != "", Verbs: r.verbsFor(z, h)}
}

func (r *rules) Wake(z *game.Zone, t game.Timer) {
	switch t.Kind {
	case orders.WaitTimer:
		orders.Expire(z, t)
	case pulseTimer:
		r.pulse(z)
	case scriptTimer:
		wakeScripts(z)
	case routeTimer:
		if h := z.Hero(t.Hero); h != nil {
			r.followRoute(z, h)
		}
	}
}

func (r *rules) AfterChange(z *game.Zone) {
	r.runCues(z)
	for _, fight := range z.Fights {
		if !fight.Shown {
			choosePace(z, fight)
		}
	}
	orders.Advance(z)
}

func (r *rules) Unattended(z *game.Zone, h *game.Hero) {
	own(h).route, h.Patient = nil, false
	if fight := z.Fights.Of(h); fight != nil {
		fight.Turns = false
	}
}

func (r *rules) End(z *game.Zone, h *game.Hero, _ game.Outcome) {
	r.occupancy.move(z, h, "")
	z.Depart(h)
	if len(z.Heroes) == 0 {
		z.Timers, r.pulsing, r.scripts.alarm = nil, false, 0
	}
}

// Refit tends only the rooms that heroes are in. Any other is fitted when it is next read.
func (r *rules) Refit(z *game.Zone, displaced []*game.Hero) {
	r.edition, r.placed = r.edition+1, make(ledger)
	r.scripts.onItems = true // to find out would make an edit cost as much as the realm is large
	for _, h := range z.Heroes {
		own(h).route = nil
		fitGear(z, h)
		r.occupancy.move(z, h, r.room(z, h.Room).Area.ID)
	}
	for _, h := range displaced {
		h.Aloof, h.Condition, h.Order, h.Target = true, game.Condition{}, game.Order{}, 0
		z.Alter(h)
		z.Interrupt(h)
		if h.Leaving {
			z.Leave(h)
			continue
		}
		z.Show(h, game.Rebuilt{Moved: true})
		r.Explore(z, h)
	}
}
