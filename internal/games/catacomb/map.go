package catacomb

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// rememberSmell notes the smell of a hero's room for their map.
func rememberSmell(z *game.Zone, h *game.Hero, smell int) {
	noted, seen := h.RoomNotes[h.Room]
	if !seen || noted != smell {
		z.MarkStepChanged()
		h.RoomNotes[h.Room] = smell
	}
}

// heroMap returns the rooms that a hero has visited, with the smell that each had at the last visit.
// The map never shows a monster or a pile of gold, since finding them is the game.
func heroMap(z *game.Zone, h *game.Hero) *event.Map {
	m := grid.MapOf(z, h)
	for i := range m.Cells {
		smell, seen := h.RoomNotes[z.Layout.Rooms[i].ID]
		m.Cells[i].Seen = seen
		m.Cells[i].Smell = uint8(smell)
	}
	return m
}

func showMap(z *game.Zone, h *game.Hero) {
	grid.ShowMap(z, h, heroMap(z, h))
}
