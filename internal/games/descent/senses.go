package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// An odor is what some monsters smell like: how many they are, and which smells are among them.
type odor struct {
	count uint8
	// smells has one bit for each entry of the depth's Smells.
	smells uint8
}

func (o *odor) add(other odor) {
	o.count += other.count
	o.smells |= other.smells
}

// odorIn returns the odor of the monsters in the room with index i.
func (r *rules) odorIn(z *game.Zone, i int) (o odor) {
	smells := r.floorPlan().depth.Smells
	note := func(kind *content.MonsterKind) {
		o.count++
		if slices.Contains(smells, kind.Smell) {
			o.smells |= 1 << slices.Index(smells, kind.Smell)
		}
	}
	s := &r.Rooms[i]
	if s.hasUnspawnedPack() {
		for _, kind := range packForParty(s.Pack, partySize(z)) {
			note(catalog.Monsters[kind])
		}
	} else if s.Seen {
		for _, m := range z.Monsters {
			if m.Room == z.Layout.Rooms[i].ID {
				note(m.Prototype())
			}
		}
	}
	return o
}

// smellAround returns how many monsters are next to the room with index i, and a phrase for their smells. Monsters never
// leave their rooms, so the map can show the current smell of a visited room and give away nothing that a player could
// not work out.
func (r *rules) smellAround(z *game.Zone, i int) (count int, of string) {
	var o odor
	for _, next := range grid.Neighbours(z.Spec.Size, i) {
		o.add(r.odorIn(z, next))
	}
	return int(o.count), r.floorPlan().depth.smellPhrases[o.smells]
}

// markScented marks the rooms that are within reach of a hero's Scent trait.
func (r *rules) markScented(z *game.Zone, h *game.Hero) {
	reach := h.Stats.AmountOf("scent")
	if reach == 0 {
		return
	}
	row, col := z.Layout.Room(h.Room).Position()
	for i := range r.Rooms {
		down := i/z.Spec.Size - row
		right := i%z.Spec.Size - col
		distance := max(down, -down) + max(right, -right)
		if distance <= reach {
			r.Rooms[i].Scented = true
		}
	}
}

func showMap(z *game.Zone, h *game.Hero) {
	known := new(event.Map)
	rulesOf(z).drawMap(z, h, known)
	grid.ShowMap(z, h, known)
}

func (r *rules) drawMap(z *game.Zone, h *game.Hero, m *event.Map) {
	grid.StartMap(z, h, m)
	for i := range r.Rooms {
		if r.Rooms[i].Seen {
			count, of := r.smellAround(z, i)
			m.Cells[i].Seen = true
			m.Cells[i].Smell = uint8(count)
			m.SetLabel(i, of)
		}
		m.Cells[i].Mark = r.mark(z, h, i)
	}
}

// mark returns the map's symbol for the most urgent thing that a hero knows to be in the room with index i. Shrines and
// pedlars are known from the start. Traps and items are known once a neighbouring room has been seen.
func (r *rules) mark(z *game.Zone, h *game.Hero, i int) event.Mark {
	s := &r.Rooms[i]
	room := z.Layout.Rooms[i].ID
	if (s.Seen || s.Scented) && r.odorIn(z, i).count > 0 {
		return event.MonsterMark
	}
	if s.Feature == event.NoMark && s.Item == "" && !s.Seen {
		return event.NoMark
	}
	_, explored := h.RoomNotes[room]
	isNear := slices.ContainsFunc(grid.Neighbours(z.Spec.Size, i), func(next int) bool { return r.Rooms[next].Seen })
	switch {
	case s.Feature == event.PedlarMark, s.Feature == event.TrapMark && isNear, s.Feature == event.ShrineMark && !explored:
		return s.Feature
	case !explored && s.Item != "" && (isNear || h.Stats.AmountOf("dowsing") > 0):
		return event.ItemMark
	case !explored:
		return event.NoMark
	}
	return r.Offers.mark(h, room)
}

// signs returns what a hero can tell about each neighbouring room that they have not explored.
func (r *rules) signs(z *game.Zone, h *game.Hero) (signs []Sign) {
	for _, exit := range z.Layout.Room(h.Room).Exits {
		if _, explored := h.RoomNotes[exit.To]; explored {
			continue
		}
		sign := Sign{Of: r.mark(z, h, z.Layout.Room(exit.To).Number-1), Direction: exit.Verb}
		switch sign.Of {
		case event.NoMark:
			continue
		case event.TrapMark:
			sign.Words = r.floorPlan().depth.TrapWarning
		case event.ItemMark:
			sign.Words = "Something glints"
		case event.MonsterMark:
			sign.Words = "Monsters wait"
		case event.ShrineMark:
			sign.Words = "A shrine's candles burn"
		case event.PedlarMark:
			sign.Words = "The pedlar is whistling"
		}
		signs = append(signs, sign)
	}
	return signs
}
