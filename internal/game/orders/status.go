package orders

import (
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// Describe adds to a Status the monsters that the hero faces, and the orders that name a monster or a friend.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Enemies = combat.AppendEnemies(s.Enemies, z, h)
	if z.Fights.Of(h) == nil {
		return
	}
	for i := range s.Enemies {
		enemy := &s.Enemies[i]
		number := " " + enemy.Noun()
		attack := event.Choice{Label: z.Words.Text("button_attack"), Line: z.Words.CommandWord("attack") + number}
		enemy.Actions = append(make([]event.Choice, 0, 2), attack)
		for _, skill := range h.Skills() {
			if skill.IsAimed() && !skill.Helps {
				enemy.Actions = append(enemy.Actions, event.Choice{Label: skill.Label, Line: skill.Command() + number})
			}
		}
	}
	for _, friend := range z.Near(h.Room) {
		if friend == h || !friend.IsFighterIn(h.Room) {
			continue
		}
		for _, skill := range h.Skills() {
			if skill.Helps && skill.When != ruleset.AtPeace {
				s.Targets = append(s.Targets, event.Choices(skill.Command()+" "+friend.Name)...)
			}
		}
	}
}
