package realm

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/view"
)

// topicsFor returns the pages of help that every realm has. The page on realms speaks only of what the rules have.
func topicsFor(rules *ruleset.Ruleset) []game.Topic {
	realms := rules.Words.Text("help_realms", "fights", rules.Fights != nil, "money", rules.Heroes.HasMoney, "usual", rules.ExtendsDefault)
	return []game.Topic{{Name: "realms", Text: realms}, {Name: "scripts", Text: scriptsHelp()}}
}

// after reports whether an event has the type E. It makes a tip due after the first event of that type.
func after[E event.Event](e event.Event, _ game.InputState) bool {
	_, is := e.(E)
	return is
}

func afterTimedIntents(e event.Event, s game.InputState) bool {
	return after[orders.Intents](e, s) && s.Timed
}

func afterDangerousIntent(e event.Event, _ game.InputState) bool {
	intents, _ := e.(orders.Intents)
	return slices.ContainsFunc(intents.Enemies, func(m game.FighterView) bool { return m.Dangerous })
}

// tipsFor returns the tips that are true under some rules, in their language.
func tipsFor(rules *ruleset.Ruleset) []game.Tip {
	words := rules.Words
	hasFights := rules.Fights != nil
	tips := []game.Tip{
		{Bit: 22, Due: after[view.MonsterList], Words: words.Text("realm_tip_monsters", "fights", hasFights)},
		{Bit: 23, Due: after[view.Things], Words: words.Text("realm_tip_things")},
		{Bit: 24, Due: afterTimedIntents, Words: words.Text("realm_tip_rounds")},
	}
	if guard := rules.Skills.Get("guard"); guard != nil {
		advice := words.Text("realm_tip_guard", "skill", guard.Name, "usual", rules.ExtendsDefault)
		tips = append(tips, game.Tip{Bit: 25, Due: afterDangerousIntent, Words: advice})
	}
	if hasFights && rules.ExtendsDefault {
		tips = append(tips, game.Tip{Bit: 26, Due: after[view.Gains], Words: words.Text("realm_tip_rest")})
	}
	return append(tips, game.Tip{Bit: 27, Due: after[view.QuestNews], Words: words.Text("realm_tip_quests")})
}

// tipWordsFor returns the words of tipsFor, by each tip's Bit.
func tipWordsFor(rules *ruleset.Ruleset) map[uint]string {
	byBit := make(map[uint]string)
	for _, tip := range tipsFor(rules) {
		byBit[tip.Bit] = tip.Words
	}
	return byBit
}
