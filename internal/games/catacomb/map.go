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

// drawMap draws the rooms that a hero has visited, with the smell that each had at the last visit.
// The map never shows a monster or a pile of gold, since finding them is the game.
func drawMap(z *game.Zone, h *game.Hero, m *event.Map) {
	grid.StartMap(z, h, m)
	for i := range m.Cells {
		smell, seen := h.RoomNotes[z.Layout.Rooms[i].ID]
		m.Cells[i].Seen = seen
		m.Cells[i].Smell = uint8(smell)
	}
}

func showMap(z *game.Zone, h *game.Hero) {
	known := new(event.Map)
	drawMap(z, h, known)
	grid.ShowMap(z, h, known)
}
