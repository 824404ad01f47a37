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

// walk moves a hero. It is also given every word that is not a command, so a number may mean a monster to attack or an
// item to take.
func walk(z *game.Zone, h *game.Hero, way string) {
	r := rulesOf(z)
	way = content.ExpandDirection(way)
	to, open := grid.Toward(z, h, way)
	_, err := strconv.Atoi(way)
	isNumber := err == nil
	fighting := z.Fights.Of(h) != nil
	switch {
	case h.Fallen:
		z.Refuse(h, gear.FallenRefusal)
	case fighting && content.DirectionOf(way) != nil:
		z.Refuse(h, "You can't walk out of a fight. Type attack, or flee to go back the way you came.")
	case fighting && isNumber:
		orders.Attack(z, h, way)
	case fighting:
		z.Refuse(h, orders.UnknownOrderRefusal(z, h))
	case isNumber && r.Offers.availableTo(h) != nil:
		take(z, h, way)
	case way == "down":
		descend(z, h, "")
	case !open:
		z.Refuse(h, grid.NoWay)
	default:
		r.step(z, h, way, to)
	}
}

func (r *rules) step(z *game.Zone, h *game.Hero, way string, to content.RoomID) {
	z.MarkStepChanged()
	h.Moves++
	dataOf(h).leaveStairs()
	if !r.isFreeStep(z, h, to) {
		h.Health -= stepCost
	}
	z.ShowOthers(h, game.Departure(h, way))
	z.MoveHero(h, to)
	if h.Health == 0 {
		r.Fall(z, h, "")
		return
	}
	r.arrive(z, h)
}

// isFreeStep reports whether a trait spares a hero the cost of the step that has just been counted in h.Moves.
func (r *rules) isFreeStep(z *game.Zone, h *game.Hero, to content.RoomID) bool {
	if stride := h.Stats.AmountOf("stride"); stride != 0 && h.Moves%stride == 0 {
		return true
	}
	return h.Stats.AmountOf("retrace") != 0 && r.Rooms.at(z, to).Seen
}

// arrive reveals a hero's room, triggers its trap and spawns its monsters.
func (r *rules) arrive(z *game.Zone, h *game.Hero) {
	s := r.Rooms.at(z, h.Room)
	if !s.Seen {
		r.LastDescription++
		s.Seen = true
		s.Description = r.LastDescription
	}
	r.markScented(z, h)
	if s.Feature == event.TrapMark || s.hasUnspawnedPack() {
		z.SaveFirst(h)
	}
	if s.Feature == event.TrapMark {
		survived := r.triggerTrap(z, h, s)
		if !survived {
			return
		}
	}
	if s.Pack != nil {
		r.spawnPack(z, s, h.Room)
	}
	combat.Arrive(z, h)
}

// triggerTrap sets off a room's trap, and reports whether the hero is still standing.
func (r *rules) triggerTrap(z *game.Zone, h *game.Hero, s *roomState) bool {
	s.Feature = event.NoMark
	if h.Stats.AmountOf("trapwise") > 0 {
		z.Show(h, game.Narration{Description: "You see how the trap works, and spring it with a toe."})
		return true
	}
	depth := r.floorPlan().depth
	damage := min(h.Health, s.Dice.Roll(depth.TrapDamage[0], depth.TrapDamage[1]))
	h.Health -= damage
	z.ShowAction(h.Room, nil, h, game.ActionReport{Act: "trap", Colour: event.Danger, With: depth.Trap, Amount: damage, Left: h.Health})
	if h.Health == 0 {
		r.Fall(z, h, "the trap")
		return false
	}
	return true
}

// Explore gives each hero their own copy of a room's gold and items, on their first visit.
func (r *rules) Explore(z *game.Zone, h *game.Hero) {
	dataOf(h).turnDue = true
	if _, explored := h.RoomNotes[h.Room]; explored {
		return
	}
	h.RoomNotes[h.Room] = 0
	dataOf(h).roomIsNew = true
	s := r.Rooms.at(z, h.Room)
	if gold := s.Gold * (100 + h.Stats.AmountOf("greed")) / 100; gold > 0 {
		h.Gold += gold
		z.Show(h, game.FoundGold{Amount: gold})
	}
	r.Offers = slices.Concat(r.Offers, r.newOffers(z, h, s))
	slices.SortStableFunc(r.Offers, func(a, b offer) int { return a.Number - b.Number })
}
