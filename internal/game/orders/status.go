package orders

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/text"
)

// Describe adds to a Status the monsters that the hero faces, and the orders that name a monster or a friend.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Enemies = combat.EnemyViews(z, h)
	if z.Fights.Of(h) == nil {
		return
	}
	catalog := z.Catalog
	for i := range s.Enemies {
		enemy := &s.Enemies[i]
		number := " " + enemy.Noun()
		enemy.Actions = append(make([]event.Choice, 0, 2), event.Choice{Label: "Attack", Line: "attack" + number})
		for _, id := range h.Skills() {
			if e := &catalog.Skills[id].Effect; !e.All && !e.Helps() {
				enemy.Actions = append(enemy.Actions, event.Choice{Label: text.Capitalize(id), Line: id + number})
			}
		}
	}
	for _, friend := range z.FightersIn(h.Room) {
		if friend == h {
			continue
		}
		s.Targets = append(s.Targets, event.Choices("guard "+friend.Name)...)
		for _, id := range h.Skills() {
			if catalog.Skills[id].Effect.Helps() {
				s.Targets = append(s.Targets, event.Choices(id+" "+friend.Name)...)
			}
		}
	}
}
