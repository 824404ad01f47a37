package catacomb

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// chart never holds a monster or a pile.
func chart(z *game.Zone, h *game.Hero) *event.Map {
	chart := grid.MapOf(z, h)
	for i := range chart.Cells {
		smell, seen := h.Seen[z.Layout.Rooms[i].ID]
		chart.Cells[i].Seen, chart.Cells[i].Smell = seen, uint8(smell)
	}
	return chart
}
