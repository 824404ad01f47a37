package verbs

import (
	"maps"
	"slices"
	"strings"

	builtin "catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/town"
)

// serviceVerbs work only beside a bank, a board or an inn, which then has buttons for them.
var serviceVerbs = []game.Verb{
	{
		Name:  "balance",
		Group: "People", Run: anytime(balance), Needs: hasMoney,
		Help: "At a bank, tells what you have in it. That is safe from death and from thieves.",
	},
	{
		Name: "deposit", Args: "NUMBER",
		Group: "People", When: game.AfterFight, Run: outsideFights(deposit), Needs: hasMoney,
		Help: "At a bank, puts money in. deposit all puts in all that you carry.",
	},
	{
		// The input that has this verb's name takes a hero out of their zone.
		Name: "withdraw", Args: "NUMBER", Kind: "withdraw money",
		Group: "People", When: game.AfterFight, Run: outsideFights(withdraw), Needs: hasMoney,
		Help: "At a bank, takes money out. withdraw all takes all of it.",
	},
	{
		Name: "write", Args: "TEXT",
		Group: "Talk", When: game.AfterFight, Run: outsideFights(town.Write), Takes: game.Writing,
		Help: "Puts a note on the board here. look board lists the notes, read NUMBER shows one, and remove NUMBER takes yours down.",
	},
	{
		// Under rules that have slots, the verb that takes off gear also does this.
		Name: "remove", Args: "NUMBER",
		Group: "Talk", When: game.AfterFight, Run: outsideFights(remove), Needs: lacksSlots,
		Help: "Takes a note of yours off the board that is here.",
	},
	{
		Name:  "offer",
		Group: "People", Run: anytime(town.Offer),
		Help: "At an inn, asks what rent costs. It is always free.",
	},
}

var habitVerbs = []game.Verb{
	{
		Name: "equipment", Aliases: []string{"eq"},
		Group: "Things", Run: anytime(listEquipment), Needs: hasSlots,
		Help: "Lists what you wear and hold, by where it is.",
	},
	{
		Name: "compare", Args: "ITEM [ITEM]",
		Group: "Things", Run: anytime(compare), Needs: hasSlots,
		Help: "Shows what each of two things does. With one, it is set beside what you have on.",
	},
	{
		Name: "sacrifice", Args: "THING",
		Group: "Things", When: game.AfterFight, Run: outsideFights(sacrifice), Needs: hasCorpses,
		Help: "Offers up a corpse, for one coin. What was in it stays on the floor.",
	},
	{
		Name: "split", Args: "NUMBER",
		Group: "Friends", When: game.AfterFight, Run: outsideFights(split), Needs: hasMoney,
		Help: "Shares some of your money evenly with those of your group who are here.",
	},
	{
		Name: "diagnose", Args: "[NAME]",
		Group: "Fight", Run: anytime(diagnose), Needs: orders.HasFights,
		Help: "Tells how hurt someone is. Alone, it means your foe.",
	},
	{
		Name: "worth", Aliases: []string{"gold"},
		Group: "Hero", Run: anytime(countMoney), Needs: hasMoney,
		Help: "Tells how much money you carry, and how much you have in the bank.",
	},
	{
		Name:  "levels",
		Group: "Hero", Run: anytime(listLevels), Needs: hasAdvancement,
		Help: "Lists the experience that each level needs.",
	},
	{
		Name: "affects", Aliases: []string{"effects", "affected"},
		Group: "Hero", Run: anytime(listEffects),
		Help: "Lists the effects that you are under.",
	},
	{
		Name:  "visible",
		Group: "Hero", When: game.BetweenRounds, Run: anytime(becomeVisible), Needs: hasConcealment,
		Help: "Ends your hiding, and any spell that makes you invisible.",
	},
	{
		Name:  "weather",
		Group: "Hero", Run: anytime(weather), Needs: hasClock,
		Help: "Out of doors, tells what the sky is like. It changes with the hours.",
	},
	{
		Name: "title", Args: "[TEXT]", Aliases: []string{"titles"},
		Group: "Hero", When: game.BetweenRounds, Run: anytime(title), Takes: game.Writing,
		Help: "Lists the titles that you have earned, or shows one by its number. Other words are shown to those who look at you. " +
			"title none shows nothing.",
	},
	{
		Name: "toggle", Aliases: []string{"autolist", "prefedit", "config"},
		Group: "Hero", When: game.BetweenRounds, Run: anytime(toggle),
		Help: "Lists your options in this realm, such as brief. Each is changed by typing its name.",
	},
	{
		Name:  "brief",
		Group: "Hero", When: game.BetweenRounds, Run: anytime(flip("brief")),
		Help: "Leaves out the description of each room that you walk into, or shows it again. look always shows it.",
	},
	{
		Name:  "autoloot",
		Group: "Fight", When: game.BetweenRounds, Run: anytime(flip("autoloot")), Needs: orders.HasFights,
		Help: "Has you take what each of your kills leaves, or stop doing so.",
	},
	{
		Name:  "autosac",
		Group: "Fight", When: game.BetweenRounds, Run: anytime(flip("autosac")), Needs: hasCorpses,
		Help: "Has you sacrifice the corpse of each of your kills if it is empty, or stop doing so.",
	},
	{
		Name: "wimpy", Args: "[NUMBER]",
		Group: "Fight", When: game.BetweenRounds, Run: anytime(wimpy), Needs: orders.HasFights,
		Help: "Has you flee whenever a round leaves your health below a number. wimpy 0 ends that.",
	},
}

// yieldingVerbs returns the verbs that stay out of the way of a realm's own words, and of those who have no use for them.
func yieldingVerbs() []game.Verb {
	verbs := slices.Concat(habitVerbs, serviceVerbs)
	for i := range verbs {
		verbs[i].Unlisted = true
		verbs[i].Yields = true
	}
	return verbs
}

func lacksSlots(rules *ruleset.Ruleset) bool     { return !hasSlots(rules) }
func hasCorpses(rules *ruleset.Ruleset) bool     { return rules.Monsters.CorpseSeconds > 0 }
func hasAdvancement(rules *ruleset.Ruleset) bool { return rules.Advancement != nil }

func isClassic(rules *ruleset.Ruleset) bool {
	return slices.Contains([]string{builtin.Diku, builtin.Merc, builtin.ROM}, rules.Base)
}

// synonyms are whole words of other MUDs.
var synonyms = map[string]string{
	"murder": "attack", "slay": "attack", "beat": "attack", "defeat": "attack", "holler": "shout", "sip": "drink",
	"purchase": "buy", "browse": "list", "discard": "drop", "don": "wear", "doff": "remove", "inquire": "ask", "enquire": "ask",
	"demand": "ask", "request": "ask", "place": "put", "insert": "put",
}

// classicHabits are more synonyms, and the abbreviations that would otherwise not mean what they do on tbaMUD.
var classicHabits = map[string]string{
	"c": "cast", "ca": "cast", "co": "consider", "res": "rest", "sl": "sleep", "st": "stand", "sta": "stand", "wa": "wake",
	"wi": "wield", "wie": "wield", "wiel": "wield", "gos": "gossip", "goss": "gossip", "ki": "kill", "kil": "kill", "ge": "get",
	"dri": "drink", "drin": "drink", "qua": "quaff", "quaf": "quaff", "reci": "recite", "exam": "examine", "ho": "hold", "hol": "hold",
	"hi":  "hide",
	"ent": "enter", "equ": "equipment", "count": "who", "whoami": "score", "pmote": "emote", "smote": "emote", "pose": "emote",
}

// Habits returns the Habits of a game.Vocabulary.
func Habits(rules *ruleset.Ruleset) map[string]string {
	habits := maps.Clone(synonyms)
	if isClassic(rules) {
		maps.Copy(habits, classicHabits)
	} else {
		habits["answer"] = "say"
	}
	return habits
}

// advice has the commands of other MUDs that each phrase answers, by the phrase's key. It is true under any rules.
var advice = map[string]string{
	"server_habit_always":  "autogold autosplit autoexit autoexits autoassist automap autokey",
	"server_habit_display": "compact display prompt color colour screenwidth pagelength",
	"server_habit_donate":  "donate",
	"server_habit_taste":   "taste",
	"server_habit_leave":   "leave",
	"server_habit_post":    "check receive",
	"inn_none":             "rent",
}

// classicAdvice is given only under the classic rules, since in another realm such a word may be a guess at a puzzle.
var classicAdvice = map[string]string{
	"server_habit_autodoor":  "autodoor",
	"server_habit_display":   "scroll combine cls clear norepeat show",
	"server_habit_channels":  "auction grats gemote question answer music quote qsay channels",
	"server_habit_quiet":     "noauction nogossip nograts noshout notell quiet deaf",
	"server_habit_report":    "bug idea typo",
	"server_habit_news":      "info policy rules story changes wizlist immlist handbook version uptime happyhour",
	"server_habit_notes":     "note notes unread",
	"server_habit_train":     "train gain groups outfit envenom trip disarm dirt berserk",
	"server_habit_describe":  "description",
	"server_habit_no_houses": "house",
	"server_habit_healer":    "heal",
	"server_habit_identify":  "identify",
	"server_habit_return":    "return",
	"server_habit_consent":   "nosummon nofollow noloot",
}

// Advice returns the Advice of a game.Vocabulary.
func Advice(rules *ruleset.Ruleset) map[string]string {
	byWord := make(map[string]string)
	add := func(byKey map[string]string) {
		for key, words := range byKey {
			for word := range strings.FieldsSeq(words) {
				byWord[word] = key
			}
		}
	}
	add(advice)
	if slices.ContainsFunc(rules.Skills.All, func(s *ruleset.Skill) bool { return s.User != ruleset.OnlyMonsters && !s.IsBasic }) {
		byWord["cast"] = "server_habit_cast"
	}
	if isClassic(rules) {
		add(classicAdvice)
	}
	return byWord
}

// fitAliases moves the aliases that mean another verb under some rules.
func fitAliases(verbs []game.Verb, rules *ruleset.Ruleset) {
	for i := range verbs {
		switch v := &verbs[i]; {
		case v.Name == "inventory" && hasSlots(rules):
			v.Aliases = slices.DeleteFunc(slices.Clone(v.Aliases), func(alias string) bool { return alias == "equipment" || alias == "eq" })
		case v.Name == "take" && isClassic(rules):
			v.Aliases = slices.DeleteFunc(slices.Clone(v.Aliases), func(alias string) bool { return alias == "grab" })
		case v.Name == "wear" && isClassic(rules):
			v.Aliases = append(slices.Clip(v.Aliases), "grab")
		}
	}
}
