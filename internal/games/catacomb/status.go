package catacomb

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// Describe fills in the catacomb's part of the status that a client shows beside the story.
func (r *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	row, col := room.Position()
	s.RoomName = string(room.ID)
	s.Smell = monstersNextTo(z, room)
	s.ToExit = grid.MovesToExit(z.Spec.Size, row, col)
	s.Where = statusTitle(z.Spec) + " · " + s.RoomName
	// Each size of catacomb has its own range of room numbers.
	s.FirstRoom = z.Spec.Size * 1000
	drawMap(z, h, s.AddMap())
	s.Exits = grid.AppendExits(s.Exits, z, room)
	s.Facts = append(s.Facts, s.GoldFact(), smellFact(s.Smell), exitFact(s.ToExit, h.Health))
}

func smellFact(smell int) game.Fact {
	fact := game.Figure("Smell", smell, event.Plain)
	if smell > 0 {
		fact.Tone = event.Danger
	}
	return fact
}

// exitFact gives the distance to the exit, and warns a hero who would die on the way there.
func exitFact(moves, health int) game.Fact {
	fact := game.Figure("Exit", moves, event.Plain)
	fact.Apart = true
	fact.Note = "moves"
	if moves == 1 {
		fact.Note = "move"
	}
	if moves*moveCost >= health {
		fact.Note += ", too far"
		fact.Tone = event.Danger
	}
	return fact
}

func statusTitle(spec game.Spec) string {
	switch {
	case spec.Kind == Shared:
		return "Shared catacomb"
	case spec.Kind == Private:
		return "Private catacomb"
	case spec.Practice:
		return "Daily catacomb (practice)"
	}
	return "Daily catacomb"
}
