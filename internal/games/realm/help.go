package realm

import (
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// topicsFor returns the pages of help that every realm has. The page on realms speaks only of what the rules have.
func topicsFor(rules *ruleset.Ruleset) []game.Topic {
	realms := rules.Words.Text("help_realms", "fights", rules.Fights != nil, "money", rules.Heroes.HasMoney, "usual", rules.ExtendsDefault)
	return []game.Topic{{Name: "realms", Text: realms}, {Name: "scripts", Text: scriptsHelp()}, {Name: "triggers", Text: triggersHelp()}}
}

// triggersHelp returns the text of "help triggers".
func triggersHelp() string {
	var events []string
	for owner := range dg.Owner(len(dg.Owners)) {
		events = append(events, "The events of "+owner.String()+"s are "+strings.Join(owner.Events().Names(), ", ")+".")
	}
	return `A trigger is a script in the DG language of tbaMUD. To have a guard greet heroes:
  create trigger The guard greets
  set 1 on greet
  edit 1 script
  add guard triggers 1
Its script could be:
  if %actor.is_pc%
    wait 2 s
    say Mind the step, %actor.name%.
  end
For a room or an item, first type set 1 for room or set 1 for item. set 1 argument WORDS says what a command or speech listens for.
` + strings.Join(events, "\n") + `
Its blocks are if, elseif, else and end; while and done; and switch, case, default, break and done.
Its statements are set, eval, unset, global, remote, rdelete, context, wait, return, halt, nop, attach, detach, dg_cast and dg_affect.
Its actions are %send%, %echo%, %echoaround%, %asound%, %zoneecho%, %load%, %purge%, %force%, %teleport%, %damage%, %door%, %at% ` +
		`and %transform%. Any other line is a command of its monster.
A script names a room, a monster or an item by number, so give those an id that is a number:
  create item 5
  set 5 name a ruby`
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
