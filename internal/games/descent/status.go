package descent

import (
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
)

// Describe fills in the Descent's part of the status that a client shows beside the story.
func (r *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	fighting := z.Fights.Of(h) != nil
	row, col := room.Position()
	s.Floor = r.Floor
	r.drawMap(z, h, s.AddMap())
	s.ToExit = grid.MovesToExit(z.Spec.Size, row, col)
	s.RoomName = "floor " + strconv.Itoa(r.Floor) + ", " + string(room.ID)
	s.Where = "Descent · " + s.RoomName
	// Each floor has its own range of room numbers.
	s.FirstRoom = 20_000 + 100*r.Floor
	if fighting {
		s.Where += " · fight"
	}
	s.Exits = grid.AppendExits(s.Exits, z, room)
	s.Smell = int(s.Map.Cells[room.Number-1].Smell)

	s.Facts = append(s.Facts, s.GoldFact())
	if condition := h.DescribeEffects(); condition != "" {
		s.Facts = append(s.Facts, game.Fact{Label: "Now", Value: condition, Tone: event.Alert, Apart: true})
	}
	if !fighting {
		s.Facts = append(s.Facts, smellFact(s.Smell, s.Map.Label(room.Number-1)))
		s.Items = append(s.Items, r.Offers.views(z, h)...)
	}
	for _, friend := range z.Heroes {
		if friend != h {
			s.Friends = append(s.Friends, z.Member(friend, h))
		}
	}
	orders.Describe(z, h, s)
	describeGear(z, h, s, game.GearSetting{IsFighting: fighting})
}

func describeGear(z *game.Zone, h *game.Hero, s *game.Status, setting game.GearSetting) {
	if !gear.IsReusable(h, s) {
		gear.Describe(z, h, s)
		return
	}
	s.Sheet.Gear = h.KeptGear(setting)
	if s.Sheet.Gear == nil {
		gear.Describe(z, h, s)
		h.KeepGear(setting, s.Sheet.Gear)
	}
}

func smellFact(count int, smells string) game.Fact {
	fact := game.Figure("Smell", count, event.Plain)
	fact.Note = smells
	fact.Apart = true
	if count > 0 {
		fact.Tone = event.Danger
	}
	return fact
}
