package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// A whiff is so many monsters, and a bit for each of the depth's smells among them.
type whiff struct{ count, smells uint8 }

func (w *whiff) add(other whiff) {
	w.count = w.count + other.count
	w.smells = w.smells | other.smells
}

// reek returns what lives in one room.
func (d *rules) reek(z *game.Zone, i int) (w whiff) {
	smells := d.plan().depth.Smells
	note := func(kind *content.MonsterKind) {
		w.count++
		if slices.Contains(smells, kind.Smell) {
			w.smells |= 1 << slices.Index(smells, kind.Smell)
		}
	}
	if s := &d.Sites[i]; s.sleeps() {
		for _, kind := range roster(s.Pack, partySize(z)) {
			note(catalog.Monsters[kind])
		}
	} else if s.Seen {
		for _, m := range z.Monsters {
			if m.Room == z.Layout.Rooms[i].ID {
				note(m.Prototype())
			}
		}
	}
	return w
}

// smell returns what can be smelt from a room. Monsters stay in their lairs, so
// an old note brought up to date says only what its hero could have worked out.
func (d *rules) smell(z *game.Zone, i int) (count int, of string) {
	var w whiff
	for _, next := range grid.Neighbours(z.Spec.Size, i) {
		w.add(d.reek(z, next))
	}
	return int(w.count), d.plan().depth.notes[w.smells]
}

// scent notes the rooms that a hero's nose can tell apart.
func (d *rules) scent(z *game.Zone, h *game.Hero) {
	reach := h.Trait(content.Scent)
	if reach == 0 {
		return
	}
	row, col := z.Layout.Room(h.Room).Position()
	for i := range d.Sites {
		down := i/z.Spec.Size - row
		right := i%z.Spec.Size - col
		d.Sites[i].Scented = d.Sites[i].Scented || max(down, -down)+max(right, -right) <= reach
	}
}

func (d *rules) chart(z *game.Zone, h *game.Hero) *event.Map {
	chart := grid.MapOf(z, h)
	for i := range d.Sites {
		if d.Sites[i].Seen {
			count, of := d.smell(z, i)
			chart.Cells[i].Seen, chart.Cells[i].Smell = true, uint8(count)
			chart.SetLabel(i, of)
		}
		chart.Cells[i].Mark = d.mark(z, h, i)
	}
	return chart
}

// mark returns the most pressing thing that a hero knows to be in a room.
// Shrines and pedlars are known from the start; traps and items from next door.
func (d *rules) mark(z *game.Zone, h *game.Hero, i int) event.Mark {
	s := &d.Sites[i]
	room := z.Layout.Rooms[i].ID
	if (s.Seen || s.Scented) && d.reek(z, i).count > 0 {
		return event.MonsterMark
	}
	if s.Feature == event.NoMark && s.Item == "" && !s.Seen {
		return event.NoMark
	}
	_, explored := h.Seen[room]
	isNear := slices.ContainsFunc(grid.Neighbours(z.Spec.Size, i), func(next int) bool { return d.Sites[next].Seen })
	switch {
	case s.Feature == event.PedlarMark, s.Feature == event.TrapMark && isNear, s.Feature == event.ShrineMark && !explored:
		return s.Feature
	case !explored && s.Item != "" && (isNear || h.Trait(content.Dowsing) > 0):
		return event.ItemMark
	case !explored:
		return event.NoMark
	}
	return d.Offers.mark(h, room)
}

// signs returns the ways in which a hero can tell that something waits next door.
func (d *rules) signs(z *game.Zone, h *game.Hero) (signs []Sign) {
	for _, exit := range z.Layout.Room(h.Room).Exits {
		if _, explored := h.Seen[exit.To]; explored {
			continue
		}
		sign := Sign{Of: d.mark(z, h, z.Layout.Room(exit.To).Number-1), Direction: exit.Verb}
		switch sign.Of {
		case event.NoMark:
			continue
		case event.TrapMark:
			sign.Words = d.plan().depth.Warning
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
