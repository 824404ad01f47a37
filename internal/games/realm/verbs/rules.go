package verbs

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// This file fits the table of verbs to a realm's rules.

func hasSlots(rules *ruleset.Ruleset) bool    { return len(rules.Slots) > 0 }
func hasMoney(rules *ruleset.Ruleset) bool    { return rules.Heroes.HasMoney }
func hasCallings(rules *ruleset.Ruleset) bool { return len(rules.Callings.All) > 0 }
func hasClock(rules *ruleset.Ruleset) bool    { return rules.Clock != nil }

func hasPractice(rules *ruleset.Ruleset) bool { return rules.Practice != nil }

func hasLiquids(rules *ruleset.Ruleset) bool {
	return slices.ContainsFunc(rules.Values.All, func(v *ruleset.Value) bool { return v.IsPoured })
}

// hasRest reports whether heroes have health to regain, or another value that resting brings back sooner.
func hasRest(rules *ruleset.Ruleset) bool {
	standing := ruleset.ContextOf(&ruleset.Blank{Level: 1})
	resting := ruleset.ContextOf(&ruleset.Blank{Level: 1, IsResting: true})
	return slices.ContainsFunc(rules.Values.All, func(v *ruleset.Value) bool {
		return !v.Regain.IsEmpty() && v == rules.Health || v.Regain.Eval(resting) != v.Regain.Eval(standing)
	})
}

// plainHelp replaces the help that speaks of the default rules' levels, coins or breath, by the verb's name.
var plainHelp = map[string]string{
	"flee":  "Leaves a fight by the way you came. Nobody flees a boss.",
	"give":  "Gives something to a hero, or to whoever has asked for it.",
	"rest":  "Sits down to recover, until you move.",
	"score": "Tells how your hero stands in this realm.",
	"take":  "Picks something up. get all, get 2.key and get ITEM from CONTAINER work too.",
}

// fitHelp keeps help from speaking of what the rules do not have.
func fitHelp(verbs []game.Verb, rules *ruleset.Ruleset) {
	for i := range verbs {
		v := &verbs[i]
		if !rules.ExtendsDefault && !v.IsSkill {
			v.Help = cmp.Or(plainHelp[v.Name], v.Help)
		}
		if rules.Fights == nil && v.Group == "Fight" {
			v.Group = "Hero"
		}
	}
}

// withSkillsFirst gives each skill its words, by taking them from any other verb that may give them up. So a skill called rest
// replaces that verb, and a skill called sleep takes only that alias.
func withSkillsFirst(verbs []game.Verb) []game.Verb {
	taken := make(map[string]bool)
	for _, v := range verbs {
		for _, word := range append([]string{v.Name}, v.Aliases...) {
			taken[word] = taken[word] || v.IsSkill
		}
	}
	var kept []game.Verb
	for _, v := range verbs {
		switch {
		case v.IsSkill || !v.CanBeOverridden():
		case taken[v.Name]:
			continue
		default:
			v.Aliases = slices.DeleteFunc(slices.Clone(v.Aliases), func(alias string) bool { return taken[alias] })
		}
		kept = append(kept, v)
	}
	return kept
}

// WithScript adds the verbs of a realm's own script to a table. One that has the word of another verb is not added, and works as it
// does in any other script, unless that verb Yields.
func WithScript(verbs []game.Verb, rules *ruleset.Ruleset, program *script.Program) []game.Verb {
	for word := range content.VerbsOf(program) {
		verbs = slices.DeleteFunc(verbs, func(v game.Verb) bool { return v.Yields && v.Name == word })
		for i := range verbs {
			if v := &verbs[i]; v.Yields {
				v.Aliases = slices.DeleteFunc(slices.Clone(v.Aliases), func(alias string) bool { return alias == word })
			}
		}
		if slices.ContainsFunc(verbs, func(v game.Verb) bool { return v.Name == word || slices.Contains(v.Aliases, word) }) {
			continue
		}
		run := func(r *actions.Realm, h *game.Hero, typed string) error { return custom(r, h, word+" "+typed) }
		verbs = append(verbs, game.Verb{
			Name: word, Kind: scriptVerbKind(word), IsSkill: true,
			Group: "Skills", When: game.AfterFight, Run: anytime(run), Button: buttonIf(text.Capitalize(word), always),
			Help: cmp.Or(content.HelpOf(program, word), rules.Words.Text("script_verb_help")),
		})
	}
	return verbs
}

// OfferScriptVerbs adds a button to a status for each verb that a script near the hero has described.
func OfferScriptVerbs(r *actions.Realm, h *game.Hero, status *game.Status) {
	if state.IsFighting(h) {
		return
	}
	for _, verb := range actions.DescribedVerbs(r, h) {
		status.Offers = append(status.Offers, event.Choice{Label: text.Capitalize(verb.Name), Line: verb.Name})
	}
}

func scriptVerbKind(word string) game.InputKind {
	return game.InputKind(game.SkillPrefix + content.OnVerb + word)
}
