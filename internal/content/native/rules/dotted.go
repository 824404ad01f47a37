package rules

import (
	"slices"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
)

// dottedNames are the names with a dot that are the same under any rules.
var dottedNames = map[string]ruleset.Formula{
	"skill.level":        formula.Of(func(c *context) int { return c.Self.RuleStats().Calling().LevelFor(c.Skill) }),
	"monster.aggressive": fact(ruleset.FactIsAggressive),
}

var itemQuestions = map[string]ruleset.Question{"item": ruleset.AskItem, "wielded": ruleset.AskWielded, "carried": ruleset.AskCarried}

// resolveDotted resolves a name such as item.weight or ahead.terrain. The dot keeps such a name apart from the ids that rules choose.
func (n *names) resolveDotted(ref reference) (ruleset.Formula, error) {
	if found, isKnown := dottedNames[ref.Owner+"."+ref.Name]; isKnown {
		return found, nil
	}
	question, isAboutItems := itemQuestions[ref.Owner]
	v := n.c.rules.Values.Get(ref.Name)
	switch {
	case ref.Owner == "ahead" && v != nil && v.OfRoom:
		question = ruleset.AskAhead
	case isAboutItems && (v != nil && v.OfItem || slices.Contains(ruleset.ItemFacts, ref.Name)):
	default:
		const fix = "put a value of rooms after ahead, and a value of items, count, weight, price or damage after item, wielded or carried"
		return ruleset.Formula{}, nameError{"there is no " + worldfile.Quote(ref.Owner+"."+ref.Name), fix}
	}
	return formula.Of(func(c *context) int { return c.Answer(question, ref.Name) }), nil
}
