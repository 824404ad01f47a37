// Package orders has the verbs by which heroes give orders in a fight with Tactics, and decides when each round is
// played. The games that have a Catalog use it.
//
// An order is checked before anything changes, so an order that cannot be carried out costs neither the round nor breath.
package orders

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

// Verbs returns the verbs for orders, including one for each skill in a catalog.
// They all run BetweenRounds, so that a second order replaces one that is waiting for friends.
func Verbs(catalog *content.Catalog) []game.Verb {
	verbs := slices.Clone(verbsBeforeSkills)
	for _, skill := range catalog.AllSkills {
		verbs = append(verbs, skillVerb(skill))
	}
	verbs = append(verbs, verbsAfterSkills...)
	for i := range verbs {
		verbs[i].Group = "Fight"
		verbs[i].When = game.BetweenRounds
	}
	return verbs
}

var verbsBeforeSkills = []game.Verb{
	{
		Name: "attack", Args: "[MONSTER]", Aliases: []string{"kill", "k", "hit", "fight"},
		Run: startingFight(Attack), Button: button("Attack"), Repeat: true,
		Help: "Strikes a monster, by its number or name, or else your last target. Enter alone does the same.",
	},
	{
		Name: "guard", Args: "[FRIEND]", Aliases: []string{"g", "block", "defend", "parry"},
		Run: inFight(guard), Button: button("Guard"),
		Help: "For 1 breath, takes a quarter of this round's damage, and no poison or theft. " +
			"Guarding a heavy blow doubles your next attack. Name a friend to take their blows too.",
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
		Run: inFight(flee), Button: button("Flee"), Supersedes: true,
		Help: "Goes back the way you came, for a parting blow, twice as hard as a strike. " +
			"It gives back no breath, and nobody flees a boss.",
	},
	{
		Name: "auto",
		Run:  startingFight(auto), Button: button("Auto"),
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
			z.Refuse(h, "You are not in a fight.")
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
func button(label string) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, h *game.Hero) string {
		if z.Fights.Of(h) == nil {
			return ""
		}
		return label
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

// hasBreath reports whether a hero can pay for something, and tells them if they cannot.
func hasBreath(z *game.Zone, h *game.Hero, what string, cost int) bool {
	if h.Breath < cost {
		z.Refuse(h, fmt.Sprintf("%s takes %d breath, and you have %d. A kill gives one back.", what, cost, h.Breath))
	}
	return h.Breath >= cost
}

func guard(z *game.Zone, h *game.Hero, name string) {
	friend := FriendNamed(z, h, name)
	switch {
	case friend == nil && MonsterNamed(z, h, name) == nil:
		z.Refuse(h, "Nobody called "+name+" is standing here. Type guard alone to guard yourself.")
	case !hasBreath(z, h, "Guarding", h.GuardCost()):
	case friend == nil || friend == h: // To guard against one monster is to guard against all of them.
		setOrder(z, h, game.Order{Kind: game.Guard})
	default:
		setOrder(z, h, game.Order{Kind: game.Guard, Friend: friend.ID})
	}
}

func skillVerb(s *content.Skill) game.Verb {
	label := text.Capitalize(s.ID)
	args := "[MONSTER]"
	when := startingFight
	if s.Effect.Helps() {
		args = "[FRIEND]"
		when = inFight
	} else if s.Effect.All {
		args = ""
	}
	orderSkill := func(z *game.Zone, h *game.Hero, whom string) {
		order := game.Order{Kind: game.UseSkill, With: s.ID}
		if aimEffect(z, h, &order, &s.Effect, whom) {
			setOrder(z, h, order)
		}
	}
	return game.Verb{
		Name: s.ID, Args: args, Unlisted: true, Help: "A skill, for " + s.Summary + ".",
		Button: func(z *game.Zone, h *game.Hero) string {
			if z.Fights.Of(h) == nil || !slices.Contains(h.Skills(), s.ID) {
				return ""
			}
			return label
		},
		Run: func(z *game.Zone, h *game.Hero, whom string) {
			if !slices.Contains(h.Skills(), s.ID) {
				z.Refuse(h, fmt.Sprintf("You cannot %s. Your skills are %s.", s.ID, text.List(h.Skills(), "and")))
				return
			}
			if !hasBreath(z, h, label, s.Breath) {
				return
			}
			when(orderSkill)(z, h, whom)
		},
	}
}

// mayFlee reports whether a hero can flee, and tells them why if they cannot.
func mayFlee(z *game.Zone, h *game.Hero) bool {
	switch boss := z.Monsters.In(h.Room).Boss(); {
	case boss != nil:
		z.Refuse(h, game.Sentence(boss.Name+" bars the way. Nobody flees this fight."))
	case combat.RulesOf(z).Retreat(z, h) == nil:
		z.Refuse(h, "There is no open way to flee by.")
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
		z.ShowAll(h, Ordered{Hero: h.Name})
	}
}
