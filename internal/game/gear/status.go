package gear

import (
	"strconv"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// Describe adds to a Status each thing that the hero has, and what can be done with it.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Sheet.Gear = h.GearViews()
	if h.Fallen {
		return
	}
	catalog := z.Catalog
	fighting := z.Fights.Of(h) != nil
	company := companions(z, h)
	for i := range s.Sheet.Gear {
		shown := &s.Sheet.Gear[i]
		switch use := catalog.Item(shown.ID).Skill; {
		case use != nil && (fighting || use.When != ruleset.InFight):
			shown.AddAction(z.Words.Text("handling_use"), "use")
			addUseOnActions(shown, use, h, company, s.Enemies)
		case !fighting && shown.Slot != "" && !shown.Worn:
			shown.AddAction(z.Words.Text("handling_wear"), "wear")
		}
		if fighting || shown.Bound {
			continue
		}
		shown.AddAction(z.Words.Text("handling_drop"), "drop")
		for _, friend := range company {
			if friend != h && !shown.Worn {
				label := z.Words.Text("handling_give", "friend", friend.Noun())
				line := z.Words.Text("handling_give_line", "item", shown.Noun(), "friend", friend.Noun())
				shown.Actions = append(shown.Actions, event.Choice{Label: label, Line: line})
			}
		}
	}
}

// IsReusable reports whether the buttons that Describe adds would be the same in a later status with the same game.GearSetting.
// The status must already have its friends and enemies.
func IsReusable(h *game.Hero, s *game.Status) bool {
	return len(s.Friends) == 0 && len(s.Enemies) <= 1 && !h.Fallen
}

// maxCompanions limits the buttons in a status, since each thing has a button for each companion.
const maxCompanions = 6

// companions returns the other heroes in the room who get buttons. In a Crowded zone they are only the hero's own group.
func companions(z *game.Zone, h *game.Hero) (here []*game.Hero) {
	isCrowded := z.Policy().Crowded
	for _, other := range z.Near(h.Room) {
		isStandingHere := other != h && other.Room == h.Room && !other.Fallen
		if len(here) < maxCompanions && isStandingHere && (!isCrowded || game.InSameGroup(h, other)) {
			here = append(here, other)
		}
	}
	return here
}

// addUseOnActions adds a button to use an item on each friend whom it could help, or on each monster if there are several.
func addUseOnActions(shown *game.ItemView, use *ruleset.Skill, h *game.Hero, company []*game.Hero, enemies []game.FighterView) {
	offer := func(label, whom string) {
		shown.Actions = append(shown.Actions, event.Choice{
			Label: h.Words().Text("handling_use_on", "whom", label),
			Line:  h.Words().Text("handling_use_on_line", "item", shown.Noun(), "whom", whom),
		})
	}
	switch {
	case use.HitsAll:
	case use.Helps:
		for _, friend := range company {
			if friend != h {
				offer(friend.Name, friend.Name)
			}
		}
	case use.Harms && len(enemies) > 1:
		for _, enemy := range enemies {
			offer(strconv.Itoa(enemy.Number)+". "+enemy.Name, enemy.Noun())
		}
	}
}
