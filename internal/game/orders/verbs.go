// Package orders has the verbs by which heroes give orders in a fight with Tactics, and decides when each round is
// played. The games that have a Catalog use it.
//
// An order is checked before anything changes, so an order that cannot be carried out costs nothing.
package orders

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
)

// Verbs returns the verbs for orders, including one for each skill that a hero could have under some rules.
// They all run BetweenRounds, so that a second order replaces one that is waiting for friends.
func Verbs(rules *ruleset.Ruleset) []game.Verb {
	var basic, others []game.Verb
	for _, skill := range rules.Skills.All {
		switch {
		case skill.User == ruleset.OnlyMonsters, skill.Verb != nil, rules.Fights == nil && (skill.Harms || skill.When == ruleset.InFight):
		case skill.IsBasic:
			basic = append(basic, skillVerb(rules, skill))
		default:
			others = append(others, skillVerb(rules, skill))
		}
	}
	slices.SortFunc(others, func(a, b game.Verb) int { return cmp.Compare(a.Name, b.Name) })
	verbs := slices.Concat(verbsBeforeSkills, basic, others, verbsAfterSkills)
	for i := range verbs {
		verbs[i].Group = cmp.Or(verbs[i].Group, "Fight")
		verbs[i].When = game.BetweenRounds
	}
	return verbs
}

// HasFights is the Needs of a verb that is of no use without fights.
func HasFights(rules *ruleset.Ruleset) bool { return rules.Fights != nil }

func needsOrders(rules *ruleset.Ruleset) bool {
	return rules.Fights != nil && !rules.Fights.IsAutomatic
}

var verbsBeforeSkills = []game.Verb{
	{
		Name: "attack", Args: "[MONSTER]", Aliases: []string{"kill", "k", "hit", "fight"},
		Run: startingFight(Attack), Button: button("button_attack"), Repeat: true, Needs: HasFights,
		Help: "Strikes a monster, by its number or name, or else your last target. Enter alone does the same.",
	},
}

var verbsAfterSkills = []game.Verb{
	{
		Name: "use", Args: "ITEM", Aliases: []string{"eat", "drink", "quaff", "throw", "recite", "zap", "brandish"},
		Run:  Use,
		Help: "Uses up something from your pack, which in a fight takes the round. use ITEM on NAME aims it at a monster or a friend.",
	},
	{
		Name: "flee", Aliases: []string{"retreat", "run"},
		Run: inFight(flee), Button: button("button_flee"), Supersedes: true, Needs: HasFights,
		Help: "Goes back the way you came, for a parting blow, twice as hard as a strike. " +
			"It gives back no breath, and nobody flees a boss.",
	},
	{
		Name: "auto",
		Run:  startingFight(auto), Button: button("button_auto"), Needs: needsOrders,
		Help: "Attacks until the fight ends, a monster shows something dangerous, your health is low, or 12 rounds have gone.",
	},
}

// runFunc is the type of a verb's Run function.
type runFunc = func(z *game.Zone, h *game.Hero, argument string)

// inFight wraps an order that a hero can give only in a fight.
func inFight(do runFunc) runFunc {
	return func(z *game.Zone, h *game.Hero, argument string) {
		switch {
		case h.Fallen:
			z.Refuse(h, gear.FallenRefusal)
		case z.Fights.Of(h) == nil:
			z.Refuse(h, z.Words.Text("not_in_fight"))
		default:
			do(z, h, argument)
		}
	}
}

// startingFight wraps an order that starts a fight if the hero is not in one.
func startingFight(do runFunc) runFunc {
	return func(z *game.Zone, h *game.Hero, target string) {
		if h.Fallen || z.Fights.Of(h) != nil {
			inFight(do)(z, h, target)
		} else if combat.RulesOf(z).Provoke(z, h, target) {
			do(z, h, "")
		}
	}
}

// button returns the Button function of an order, whose button is shown only in a fight.
func button(key string) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, h *game.Hero) string {
		if z.Fights.Of(h) == nil {
			return ""
		}
		return z.Words.Text(key)
	}
}

// Attack orders an attack, for a hero who is in a fight.
func Attack(z *game.Zone, h *game.Hero, target string) {
	if chooseTarget(z, h, target) {
		setOrder(z, h, game.Order{Kind: game.Attack})
	}
}

func auto(z *game.Zone, h *game.Hero, target string) {
	if chooseTarget(z, h, target) {
		setOrder(z, h, game.Order{Kind: game.Auto})
	}
}

// mayFlee reports whether a hero can flee, and tells them why if they cannot.
func mayFlee(z *game.Zone, h *game.Hero) bool {
	switch boss := z.Monsters.In(h.Room).Boss(); {
	case boss != nil:
		z.Refuse(h, z.Words.Text("flee_boss", "boss", boss.Noun()))
	case combat.RulesOf(z).Retreat(z, h) == nil:
		z.Refuse(h, z.Words.Text("flee_no_way"))
	default:
		return true
	}
	return false
}

func flee(z *game.Zone, h *game.Hero, _ string) {
	if mayFlee(z, h) {
		setOrder(z, h, game.Order{Kind: game.Flee})
	}
}

// TakeBack cancels a hero's order, if they have one that waits for its round.
func TakeBack(z *game.Zone, h *game.Hero) {
	if h.Order.Kind != "" {
		z.MarkStepChanged()
		h.Order = game.Order{}
		z.ShowAll(h, Ordered{Hero: h.Name, words: z.Words})
	}
}
