package session

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// habits are what players of other MUDs type, and what each is told where it is no command.
var habits = map[string]string{
	"flee retreat":                   "Nobody flees here: a fight goes on to its end.",
	"rest sleep sit stand wake":      "Resting heals nothing here.",
	"buy sell list value shop":       "There is no shop here. At the camp, buy spends banked gold.",
	"wear wield remove equipment eq": "There is nothing to wear or wield here.",
	"open close lock unlock":         "There are no doors to work here. A way that needs a key opens once you carry it.",
	"cast spells skills practice":    "There are no spells here. In the Descent, inventory lists your skills.",
	"eat drink quaff":                "Nobody needs to eat or drink here.",
	"consider scan search":           "Type look or map to see all that can be seen.",
	"save":                           "There is no need: play is saved as it goes. Type password to keep a guest.",
	"exit logout logoff bye":         "Type quit to leave.",
	"chat gossip yell ooc":           "Type say for your room, tell NAME for one hero, or shout for all.",
	"hp health stats status":         "Type look for your health, or score for your record.",
}

// explain says what a word that is no command here means elsewhere, or nothing.
// A world that has it as an exit in any room keeps it a secret.
func (v *vocabulary) explain(word string) string {
	if v.world != nil && v.world.HasWord(word) {
		return ""
	}
	var where []string
	name := word
	for _, g := range game.All() {
		for _, verb := range g.Verbs {
			if !verb.Hidden && verb.Takes != game.Way && (verb.Name == word || slices.Contains(verb.Aliases, word)) {
				name = verb.Name
				where = append(where, g.Title)
			}
		}
	}
	if v.game.Verb(name) != nil { // only this word for it is elsewhere
		name = word
	}
	instead := v.game.Help.Instead[name]
	for words, answer := range habits {
		if instead == "" && slices.Contains(strings.Fields(words), word) {
			instead = answer
		}
	}
	if len(where) == 0 {
		return instead
	}
	return strings.TrimSpace("The command " + name + " is for " + text.List(where, "and") + ". " + instead)
}
