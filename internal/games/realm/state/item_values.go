package state

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// FocusOn makes formulas about an item read a thing, until the function that it returns is called.
func FocusOn(s *State, t game.Thing) (restore func()) {
	before := s.Focus.Thing
	s.Focus.Thing = t
	return func() { s.Focus.Thing = before }
}

// itemNumber returns one of ruleset.ItemFacts, or one of the values of items, for a thing. Its weight includes its contents.
func itemNumber(s *State, t game.Thing, word string) int {
	s.Charge(LookupWork)
	item := s.Catalog.Items[t.Kind]
	switch {
	case item == nil:
		return 0
	case word == "count":
		return 1
	case word == "price":
		return item.Price
	case word == "damage":
		return item.Damage[1]
	case word == "weight":
		return item.Weight + sumOf(s, Contents(t), word)
	}
	return t.Value(item, word)
}

func sumOf(s *State, things []game.Thing, word string) (sum int) {
	for _, t := range things {
		sum += itemNumber(s, t, word)
	}
	return sum
}

// answerAboutGear answers AskWielded or AskCarried. What is worn is not counted among the things that are carried.
func answerAboutGear(s *State, h *game.Hero, q ruleset.Question, word string) int {
	switch {
	case q == ruleset.AskWielded:
		s.Charge(len(h.Worn))
		return sumOf(s, h.WornIn(content.Weapon), word)
	case word == "count":
		return len(h.Pack)
	}
	return sumOf(s, h.Pack, word) + sumOf(s, h.Worn, word)
}
