package game

import (
	"maps"
	"slices"
)

// maxForced ends a chain of forced moves that would go round for ever.
const maxForced = 100

// travel takes a hero through an adventure's exit, and on through any forced
// moves. Others see only where the hero set out from and where they ended up.
func (z *Zone) travel(h *Hero, verb string, to RoomID) {
	last := h.Room
	for hops := 0; to != Ending && hops < maxForced; hops++ {
		room := z.layout.Room(to)
		forced := z.exitFor(h, room, Forced)
		if forced == nil {
			break
		}
		if room.Description != "" {
			z.show(h, Passage{Description: room.Description})
		}
		last, to = to, forced.To
	}
	if to != h.Room {
		z.showOthers(h, departure(h, verb))
	}
	if to == Ending {
		z.endAdventure(h, last)
		return
	}
	if to != h.Room {
		z.place(h, to)
	}
	z.describe(h, false)
	z.arrive(h)
}

// describe names the hero's room, with its description if it is new or asked for.
func (z *Zone) describe(h *Hero, inFull bool) {
	room := z.layout.Room(h.Room)
	view := RoomView{Number: room.Number, Name: room.Name, Description: room.Description}
	if _, seen := h.Seen[h.Room]; !seen {
		z.changed()
		h.Seen[h.Room] = 0
	} else if !inFull {
		view.Description, view.Familiar = "", true
	}
	z.show(h, view)
}

// showSurroundings ends an adventurer's turn with what they can take and where they can go.
func (z *Zone) showSurroundings(h *Hero) {
	room := z.layout.Room(h.Room)
	if objects := z.objectsIn(h, room.ID); len(objects) > 0 {
		z.show(h, ObjectsHere{Objects: objects})
	}
	if len(z.Monsters) > 0 {
		z.hearLurkers(h, room)
	}
	z.show(h, WaysOut{Exits: room.ways, DeadEnd: len(room.verbs) == 0})
}

func (z *Zone) hearLurkers(h *Hero, room *Room) {
	var ways []string
	for _, way := range room.ways {
		if exit := z.exitFor(h, room, way); exit != nil && z.frontMonster(exit.To) != nil && z.fightIn(exit.To) == nil {
			ways = append(ways, way)
		}
	}
	if len(ways) > 0 {
		z.show(h, Lurking{Directions: ways})
	}
}

// hasWon reports whether the hero stands in a victory that has no way out.
func (z *Zone) hasWon(h *Hero) bool {
	return len(z.layout.Room(h.Room).verbs) == 0 && slices.Contains(z.layout.Victories, h.Room)
}

// endAdventure ends a run by way of a room. Death and victory look alike in a
// rooms file, so unless the builder names the victories, every ending is neutral.
func (z *Zone) endAdventure(h *Hero, by RoomID) {
	outcome := Finished
	if slices.Contains(z.layout.Victories, by) {
		outcome = Won
	} else if len(z.layout.Victories) > 0 {
		outcome = Failed
	}
	ending := AdventureOver{Hero: h.Name, Victory: outcome == Won}
	z.show(h, ending)
	z.showZone(h, ending)
	z.finish(h, outcome)
}

// stockLairs brings back each of the builder's monsters that is dead, unless a
// hero is in its room. Since nobody is in a fresh zone, this also stocks one.
func (z *Zone) stockLairs() (returned int) {
	alive := make([]bool, len(z.layout.Lairs)+1)
	for _, m := range z.Monsters {
		alive[m.Lair] = true
	}
	for i, lair := range z.layout.Lairs {
		if alive[i+1] || len(z.heroesIn(lair.Room)) > 0 {
			continue
		}
		returned++
		z.Monsters = append(z.Monsters, &Monster{
			Fighter: Fighter{
				Name: lair.Name, Health: lair.Health, MaxHealth: lair.Health,
				Attack: lair.MinDamage * whole, Spread: lair.MaxDamage - lair.MinDamage,
			},
			Room: lair.Room, Gold: lair.Gold, Dice: z.Dice.split(), Lair: i + 1,
		})
	}
	return returned
}

// Layout returns the zone's rooms.
func (z *Zone) Layout() *Layout { return z.layout }

// reload moves an adventure onto an edited layout. Heroes keep their rooms, and
// fights go on, wherever the room still exists.
func (z *Zone) reload(layout *Layout) {
	z.changed()
	z.layout, z.Digest, z.Spec.Title = layout, layout.Digest, layout.Title
	gone := func(room RoomID) bool { return layout.Room(room) == nil }

	z.Fights = slices.DeleteFunc(z.Fights, func(f *Fight) bool { return gone(f.Room) })
	z.Timers = slices.DeleteFunc(z.Timers, func(t Timer) bool { return t.Kind == roundTimer && gone(t.Room) })
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *Monster) bool { return z.fightIn(m.Room) == nil })
	for _, m := range z.Monsters {
		m.Lair = 0
	}
	var displaced []*Hero
	for _, h := range z.Heroes {
		if z.adapt(h) {
			displaced = append(displaced, h)
		}
	}
	z.stockLairs()
	for _, h := range slices.Clone(z.Heroes) {
		moved := slices.Contains(displaced, h)
		z.show(h, Rebuilt{Moved: moved})
		if forced := z.exitFor(h, layout.Room(h.Room), Forced); moved || forced != nil && !z.fighting(h) {
			z.travel(h, "", h.Room)
		} else {
			z.look(h)
		}
	}
}

// adapt makes a hero forget what the layout no longer has, and reports whether
// that sent them back to the start.
func (z *Zone) adapt(h *Hero) (displaced bool) {
	maps.DeleteFunc(h.Seen, func(room RoomID, _ int) bool { return z.layout.Room(room) == nil })
	h.Moved = slices.DeleteFunc(h.Moved, func(p Placing) bool {
		return z.layout.objects[p.Object] == nil || p.Room != inHand && z.layout.Room(p.Room) == nil
	})
	if displaced = z.layout.Room(h.Room) == nil; displaced {
		h.Room = z.layout.start().ID
	}
	return displaced
}
