package view

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// These limit the work that the builders' choices add to a status.
const (
	maxChoicesShown = 24
	// maxChoicesCost is in the operations and bytes of formulas. Each choice that is looked at costs choiceCost more.
	maxChoicesCost = 8000
	choiceCost     = 20
)

// A choiceList gathers the choices that are offered to one hero.
type choiceList struct {
	offered []*content.Choice
	cost    int
}

func (l *choiceList) add(s *state.State, h *game.Hero, choices []content.Choice) {
	for i := range choices {
		if l.cost >= maxChoicesCost || len(l.offered) == maxChoicesShown {
			return
		}
		l.cost += choiceCost
		choice := &choices[i]
		if slices.ContainsFunc(l.offered, func(other *content.Choice) bool { return other.Command == choice.Command }) {
			continue
		}
		isOffered, cost := state.IsOffered(s, h, choice)
		l.cost += cost
		if isOffered {
			l.offered = append(l.offered, choice)
		}
	}
}

func (l *choiceList) addItem(s *state.State, h *game.Hero, kind string) {
	if item := s.Catalog.Items[kind]; item != nil {
		l.add(s, h, item.Choices)
	}
}

// addFloor adds the choices of either the fixed or the loose things that a hero sees on a floor.
func (l *choiceList) addFloor(s *state.State, h *game.Hero, room *state.Room, isFixed bool) {
	floor := room.VisibleFloor()
	for i := range floor {
		item := s.Catalog.Items[floor[i].Kind]
		if item != nil && item.Choices != nil && item.Fixed == isFixed && state.NoticesThing(s, h, floor[i].Thing) {
			l.add(s, h, item.Choices)
		}
	}
}

// OfferedChoices returns the choices of a hero's room, of the monsters and things that they see there, and of what they hold.
// A fixed thing's come first, since it is likely to be a puzzle, and a phone has room for few.
func OfferedChoices(s *state.State, h *game.Hero, room *state.Room) []*content.Choice {
	var list choiceList
	isLit := state.IsLitFor(s, h, room)
	if isLit {
		list.addFloor(s, h, room, true)
	}
	list.add(s, h, room.Choices)
	if isLit {
		for _, m := range room.Monsters {
			if choices := m.Prototype().Choices; choices != nil && !m.IsFighting() && s.Notices(h, m.Monster) {
				list.add(s, h, choices)
			}
		}
		list.addFloor(s, h, room, false)
	}
	for _, things := range [...][]game.Thing{h.Worn, h.Pack} {
		for i := range things {
			list.addItem(s, h, things[i].Kind)
		}
	}
	return list.offered
}

// ChoiceButton returns the button for a builder's choice. It sends the verb choices, and never the builder's own line, which a
// session might take for talk or for one of the server's commands.
func ChoiceButton(choice *content.Choice) event.Choice {
	return event.Choice{Label: cmp.Or(choice.Label, text.Capitalize(choice.Command)), Line: "choices " + choice.Command}
}
