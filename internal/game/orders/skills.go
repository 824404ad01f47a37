package orders

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
)

func skillVerb(rules *ruleset.Ruleset, s *ruleset.Skill) game.Verb {
	words := rules.Words
	verb := game.Verb{
		Name: s.Name, Aliases: s.Words, IsSkill: true, Unlisted: s.User != ruleset.Everyone, Help: s.Help,
		Button: func(z *game.Zone, h *game.Hero) string { return skillButton(z, h, s) },
		Run:    func(z *game.Zone, h *game.Hero, typed string) { UseSkill(z, h, s, typed) },
	}
	switch {
	case s.Helps:
		verb.Args = words.Text("args_friend")
	case s.IsAimed():
		verb.Args = words.Text("args_monster")
	}
	if !s.Harms && s.When != ruleset.InFight {
		verb.Group = "Skills"
	}
	if verb.Help == "" {
		verb.Help = usualHelp(rules, s, nil)
	}
	return verb
}

// usualHelp describes what a skill does, and what it would cost a new hero besides the items that are named.
func usualHelp(rules *ruleset.Ruleset, s *ruleset.Skill, items []string) string {
	var costs []string
	for _, cost := range s.Costs {
		costs = append(costs, rules.DescribeAmount(cost.Value, cost.Formula.Eval(ruleset.ContextOf(&ruleset.Blank{Level: 1}))))
	}
	return rules.Words.Text("skill_help", "cost", rules.Words.And(append(costs, items...)), "does", s.Does)
}

// AddItemsToHelp has the help of each skill's verb list the items that it uses up, whose names the rules alone do not know.
func AddItemsToHelp(verbs []game.Verb, catalog *content.Catalog) {
	for _, s := range catalog.Rules.Skills.All {
		if len(s.Uses) == 0 || s.Help != "" {
			continue
		}
		if i := slices.IndexFunc(verbs, func(v game.Verb) bool { return v.IsSkill && v.Name == s.Name }); i >= 0 {
			verbs[i].Help = usualHelp(catalog.Rules, s, catalog.CountedNames(s.Uses))
		}
	}
}

// skillButton gives a skill a button in a fight, and outside one if it is not for fighting.
func skillButton(z *game.Zone, h *game.Hero, s *ruleset.Skill) string {
	if !h.Knows(s) {
		return ""
	}
	suitsNow := s.When != ruleset.AtPeace
	if z.Fights.Of(h) == nil {
		suitsNow = s.When != ruleset.InFight && !s.Harms
	}
	if !suitsNow || !s.Button.IsEmpty() && !z.Holds(s.Button, z.Context(h, nil)) {
		return ""
	}
	return s.Label
}

// UseSkill has a hero use a skill, or tells them why they cannot. In a fight the skill becomes their order for the next round.
// The words may name its target.
func UseSkill(z *game.Zone, h *game.Hero, s *ruleset.Skill, typed string) {
	isFighting := z.Fights.Of(h) != nil
	order := game.Order{Kind: game.UseSkill, With: s.ID}
	if s.Script != "" || s.TakesWords {
		order.Words = typed
	}
	refusal := combat.SkillRefusal(z, h, s)
	switch {
	case h.Fallen && h.Knows(s):
		z.Refuse(h, gear.FallenRefusal)
	case refusal != "":
		z.Refuse(h, refusal)
	case s.When == ruleset.InFight && !isFighting:
		z.Refuse(h, z.Words.Text("not_in_fight"))
	case s.When == ruleset.AtPeace && isFighting:
		z.Refuse(h, z.Words.Text("skill_not_in_fight", "skill", s.Name))
	case !isFighting && !s.Harms && !mayAct(z, h, s.Name):
		// The hero has been told why.
	case s.Harms && !isFighting:
		if combat.RulesOf(z).Provoke(z, h, typed) && aimSkill(z, h, &order, s, "") {
			setOrder(z, h, order)
		}
	case s.Flees && isFighting && !mayFlee(z, h), !aimSkill(z, h, &order, s, typed):
		// The hero has been told why.
	case isFighting:
		setOrder(z, h, order)
	default:
		carryOutNow(z, h, order)
	}
}

// UseAtOnce carries out a hero's order without waiting for a round, if nothing keeps them from it. The caller has aimed it.
func UseAtOnce(z *game.Zone, h *game.Hero, order game.Order) {
	if mayAct(z, h, "") {
		carryOutNow(z, h, order)
	}
}

// mayAct reports whether a hero can do something that has no turn for them to lose, and tells them why if they cannot.
func mayAct(z *game.Zone, h *game.Hero, verb string) bool {
	refusal := z.Hindrance(h, ruleset.Acting, verb)
	if refusal != "" {
		z.Refuse(h, refusal)
	}
	return refusal == ""
}

// carryOutNow carries out an order without waiting for a round.
func carryOutNow(z *game.Zone, h *game.Hero, order game.Order) {
	wasFighting := z.Fights.Of(h) != nil
	room := h.Room
	z.MarkStepChanged()
	// The order in force may have been for the very item that this one uses up.
	h.Order = game.Order{}
	h.HasActed = true
	combat.CarryOut(z, h, order)
	if !wasFighting {
		z.HeroChanged(cmp.Or(z.Hero(order.Friend), h))
		if h.Room == room {
			combat.RulesOf(z).AfterSkill(z, h)
		}
	}
}

// orderNames lists the orders that a hero can give in a fight, apart from auto.
func orderNames(z *game.Zone, h *game.Hero) []string {
	names := []string{z.Words.CommandWord("attack")}
	for _, skill := range h.Skills() {
		name := skill.Name
		if skill.Verb != nil {
			name = skill.Verb.Name
		}
		if skill.When != ruleset.AtPeace && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return append(names, z.Words.CommandWord("use"), z.Words.CommandWord("flee"))
}

// describeGauges lists a hero's health and other gauges, as in "90 health and 3 breath".
func describeGauges(z *game.Zone, h *game.Hero) string {
	amounts := []string{z.Catalog.Rules.DescribeAmount(z.Catalog.Rules.Health, h.Health)}
	for _, gauge := range z.AppendGauges(nil, h) {
		amounts = append(amounts, strconv.Itoa(gauge.Value)+" "+gauge.Name)
	}
	return z.Words.And(amounts)
}
