package descent

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
)

// walk is also given every word that is no command, such as the number of a monster or a thing.
func walk(z *game.Zone, h *game.Hero, way string) {
	d, way := rulesOf(z), content.SpellOut(way)
	to, open := grid.Toward(z, h, way)
	_, err := strconv.Atoi(way)
	switch isNumber, fighting := err == nil, z.Fights.Of(h) != nil; {
	case h.Fallen:
		z.Refuse(h, gear.FallenRefusal)
	case fighting && content.DirectionOf(way) != nil:
		z.Refuse(h, "You can't walk out of a fight. Type attack, or flee to go back the way you came.")
	case fighting && isNumber:
		orders.Attack(z, h, way)
	case fighting:
		z.Refuse(h, orders.Unknown(h))
	case isNumber && d.Offers.before(h) != nil:
		take(z, h, way)
	case way == "down":
		descend(z, h, "")
	case !open:
		z.Refuse(h, grid.NoWay)
	default:
		d.step(z, h, way, to)
	}
}

func (d *rules) step(z *game.Zone, h *game.Hero, way string, to content.RoomID) {
	z.Changed()
	h.Moves++
	own(h).leaveStairs()
	stride := h.Trait(content.Stride)
	if (stride == 0 || h.Moves%stride != 0) && (h.Trait(content.Retrace) == 0 || !d.Sites.at(z, to).Seen) {
		h.Health -= stepCost
	}
	z.ShowOthers(h, game.Departure(h, way))
	z.Put(h, to)
	if h.Health == 0 {
		d.Fall(z, h, "")
		return
	}
	d.arrive(z, h)
}

// arrive meets whatever a room has been keeping.
func (d *rules) arrive(z *game.Zone, h *game.Hero) {
	s := d.Sites.at(z, h.Room)
	if !s.Seen {
		d.Prose++
		s.Seen = true
		s.Prose = d.Prose
	}
	d.scent(z, h)
	if s.Feature == event.TrapMark || s.sleeps() {
		z.SaveFirst(h)
	}
	if s.Feature == event.TrapMark && !d.spring(z, h, s) {
		return
	}
	if s.Pack != nil {
		d.rouse(z, s, h.Room)
	}
	combat.Arrive(z, h)
}

// spring sets off a trap, and reports whether the hero still stands.
func (d *rules) spring(z *game.Zone, h *game.Hero, s *site) bool {
	s.Feature = event.NoMark
	if h.Trait(content.Trapwise) > 0 {
		z.Show(h, game.Narration{Description: "You see how the trap works, and spring it with a toe."})
		return true
	}
	depth := d.plan().depth
	harm := min(h.Health, s.Dice.Roll(depth.Harm[0], depth.Harm[1]))
	h.Health -= harm
	z.ShowAction(h.Room, nil, h, game.ActionReport{Act: "trap", With: depth.Trap, Whom: h.Name, Amount: harm, Left: h.Health})
	if h.Health == 0 {
		d.Fall(z, h, "the trap")
		return false
	}
	return true
}

// Explore gives each hero their own share of a room, once.
func (d *rules) Explore(z *game.Zone, h *game.Hero) {
	own(h).turnDue = true
	if _, before := h.Seen[h.Room]; before {
		return
	}
	h.Seen[h.Room] = 0
	own(h).roomIsNew = true
	s := d.Sites.at(z, h.Room)
	if gold := s.Gold * (100 + h.Trait(content.Greed)) / 100; gold > 0 {
		h.Gold += gold
		z.Show(h, game.FoundGold{Amount: gold})
	}
	d.Offers = slices.Concat(d.Offers, d.finds(z, h, s))
	slices.SortStableFunc(d.Offers, func(a, b offer) int { return a.Number - b.Number })
}
