package gear

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// Describe adds to a Status what can be done with each thing that the hero has.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	if h.Fallen {
		return
	}
	catalog := z.Catalog
	fighting := z.Fights.Of(h) != nil
	company := companions(z, h)
	for i := range s.Sheet.Gear {
		shown := &s.Sheet.Gear[i]
		switch use := catalog.Item(shown.ID).Use; {
		case use != nil && (fighting || !use.NeedsFight()):
			shown.AddAction("Use", "use")
			addUseOnActions(shown, use, h, company, s.Enemies)
		case !fighting && shown.Slot != "" && !shown.Worn:
			shown.AddAction("Wear", "wear")
		}
		if fighting {
			continue
		}
		shown.AddAction("Drop", "drop")
		for _, friend := range company {
			if friend != h && !shown.Worn {
				line := "give " + shown.Noun() + " to " + friend.Name
				shown.Actions = append(shown.Actions, event.Choice{Label: "Give " + friend.Name, Line: line})
			}
		}
	}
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
func addUseOnActions(shown *game.ItemView, use *content.Effect, h *game.Hero, company []*game.Hero, enemies []game.FighterView) {
	offer := func(label, whom string) {
		shown.Actions = append(shown.Actions, event.Choice{Label: "Use on " + label, Line: "use " + shown.Noun() + " on " + whom})
	}
	switch {
	case use.All:
	case use.Helps():
		for _, friend := range company {
			if friend != h {
				offer(friend.Name, friend.Name)
			}
		}
	case use.Harms() && len(enemies) > 1:
		for _, enemy := range enemies {
			offer(strconv.Itoa(enemy.Number)+". "+enemy.Name, enemy.Noun())
		}
	}
}
