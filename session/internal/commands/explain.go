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

// realmAdvice lists, under the end of each phrase's key, the commands of tbaMUD and ROM that the phrase answers in a realm.
var realmAdvice = map[string]string{
	"always":    "autogold autosplit autoexit autoexits autoassist automap autokey",
	"autodoor":  "autodoor",
	"display":   "compact display prompt color colour screenwidth pagelength scroll combine cls clear norepeat",
	"donate":    "donate",
	"taste":     "taste",
	"leave":     "leave",
	"post":      "check receive",
	"inn":       "rent",
	"channels":  "auction grats gemote question answer music quote qsay channels",
	"quiet":     "noauction nogossip nograts noshout notell nosummon nohassle nofollow noloot quiet deaf",
	"report":    "bug idea typo",
	"news":      "info policy rules story changes wizlist immlist handbook version uptime happyhour",
	"notes":     "note notes unread",
	"compare":   "compare",
	"train":     "train gain groups outfit",
	"describe":  "description",
	"no_houses": "house hcontrol",
	"healer":    "heal",
	"identify":  "identify",
}

// adviceInRealm says what to type in place of a classic MUD's command. It is empty for any other word, and outside realms.
func (v *Vocabulary) adviceInRealm(word string) string {
	if !v.policy.SavesCharacters {
		return ""
	}
	if !v.hasServer && slices.Contains([]string{"news", "motd", "mail", "check", "receive", "report", "gossip"}, word) {
		return v.table.words.Text("server_habit_alone")
	}
	for key, words := range realmAdvice {
		if slices.Contains(strings.Fields(words), word) {
			return v.table.words.Text("server_habit_" + key)
		}
	}
	return ""
}
