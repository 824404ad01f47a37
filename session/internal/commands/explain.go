package commands

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// otherMUDsCommands maps the commands that players bring from other MUDs to what they are told where those do not exist.
var otherMUDsCommands = map[string]string{
	"flee retreat":                   "Nobody flees here: a fight goes on to its end.",
	"rest sleep sit stand wake":      "Resting heals nothing here.",
	"buy sell list value shop":       "There is no shop here. At the camp, buy spends banked gold.",
	"wear wield remove equipment eq": "There is nothing to wear or wield here.",
	"open close lock unlock":         "There are no doors to work here. A way that needs a key opens once you carry it.",
	"cast spells skills practice":    "There are no spells here. In the Descent, inventory lists your skills.",
	"deposit withdraw balance":       "There is no bank here.",
	"eat drink quaff":                "Nobody needs to eat or drink here.",
	"consider scan search":           "Type look or map to see all that can be seen.",
	"save":                           "There is no need: play is saved as it goes. Type password to keep a guest.",
	"exit logout logoff bye":         "Type quit to leave.",
	"chat gossip yell ooc":           "Type say for your room, tell NAME for one hero, or shout for all.",
	"hp health stats status":         "Type look for your health, or score for your record.",
}

// Explain says what a word that is no command here means in another game or MUD. It is empty for any other word.
// It is also empty for a word that is an exit somewhere in the hero's world, which may be part of a puzzle.
func (v *Vocabulary) Explain(word string) string {
	if v.worldUses(word) {
		return ""
	}
	if v.hasServer && slices.Contains([]string{"register", "signup", "account"}, word) {
		return v.table.words.Text("server_advice_register")
	}
	if advice := v.adviceInRealm(word); advice != "" {
		return advice
	}
	if v.table.isCustom {
		return v.explainInCustomRealm(word)
	}
	name, titles := findVerbInAllGames(word)
	if v.game.Verb(name) != nil {
		// This game has the verb, and lacks only this alias for it.
		name = word
	}
	advice := cmp.Or(v.game.Help.Instead[name], adviceForOtherMUDs(word))
	if len(titles) == 0 {
		return advice
	}
	return strings.TrimSpace("The command " + name + " is for " + text.List(titles, "and") + ". " + advice)
}

// explainInCustomRealm gives only the advice that is true under any rules.
func (v *Vocabulary) explainInCustomRealm(word string) string {
	switch word {
	case "save", "exit", "logout", "logoff", "bye", "yell", "ooc":
		return v.table.words.Translate(adviceForOtherMUDs(word))
	}
	return ""
}

// findVerbInAllGames returns the name of the verb that a word means, and the titles of the games in which it does.
func findVerbInAllGames(word string) (name string, titles []string) {
	name = word
	for _, g := range game.All() {
		for _, verb := range g.Verbs {
			matches := verb.Name == word || slices.Contains(verb.Aliases, word)
			if matches && !verb.Hidden && verb.Takes != game.Way {
				name = verb.Name
				titles = append(titles, g.Title)
			}
		}
	}
	return name, titles
}

func adviceForOtherMUDs(word string) string {
	for words, advice := range otherMUDsCommands {
		if slices.Contains(strings.Fields(words), word) {
			return advice
		}
	}
	return ""
}

// adviceInRealm says what to type in place of a classic MUD's command. It is empty for any other word, and outside realms.
func (v *Vocabulary) adviceInRealm(word string) string {
	if v.own == nil {
		return ""
	}
	name := cmp.Or(v.own.Habits[word], word)
	needsOne := func(c *Command) bool {
		return (c.Name == name || c.hasAlias(name)) && c.needs&(needsServer|needsCamp) == needsServer
	}
	if !v.hasServer && slices.ContainsFunc(v.table.commands, needsOne) {
		return v.table.words.Text("server_habit_alone")
	}
	if key := v.own.Advice[word]; key != "" {
		return v.table.words.Text(key)
	}
	return ""
}
