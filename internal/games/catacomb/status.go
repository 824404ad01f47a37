package catacomb

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

func (c *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	row, col := room.Position()
	s.RoomName, s.Smell, s.ToExit = string(room.ID), smell(z, room), grid.MovesToExit(z.Spec.Size, row, col)
	s.Where, s.FirstRoom, s.Map = title(z.Spec)+" · "+s.RoomName, z.Spec.Size*1000, chart(z, h)
	s.Exits = grid.Ways(z, room)

	smelt := game.Figure("Smell", s.Smell, event.Plain)
	exit := game.Figure("Exit", s.ToExit, event.Plain)
	if s.Smell > 0 {
		smelt.Tone = event.Danger
	}
	exit.Note = "moves"
	exit.Apart = true
	if s.ToExit == 1 {
		exit.Note = "move"
	}
	if s.ToExit*moveCost >= h.Health {
		exit.Note = exit.Note + ", too far"
		exit.Tone = event.Danger
	}
	s.Facts = []game.Fact{s.GoldFact(), smelt, exit}
}

func title(spec game.Spec) string {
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
