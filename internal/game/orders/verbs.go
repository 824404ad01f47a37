// Package orders is the verbs of a fight with Tactics, and the waiting for them.
//
// An order is checked before anything changes, so one that cannot be carried
// out costs neither the round nor breath.
package orders

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// Verbs returns the orders, with one for each skill of a catalog. All run
// BetweenRounds, so that a second order replaces one that waits for friends.
func Verbs(catalog *content.Catalog) []game.Verb {
	verbs := []game.Verb{{
		Name: "attack", Aliases: []string{"kill", "k", "hit", "fight"}, Args: "[MONSTER]", Repeat: true, Run: provoking(Attack), Button: button("Attack"),
		Help: "Strikes a monster, by its number or name, or else your last target. Enter alone does the same.",
	}, {
		Name: "guard", Aliases: []string{"g", "block", "defend", "parry"}, Args: "[FRIEND]", Run: inFight(guard), Button: button("Guard"),
		Help: "For 1 breath, takes a quarter of this round's damage, and no poison or theft. " +
			"Guarding a heavy blow doubles your next attack. Name a friend to take their blows too.",
	}}
	for _, s := range catalog.AllSkills {
		verbs = append(verbs, skillVerb(s))
	}
	verbs = append(verbs, game.Verb{
		Name: "use", Aliases: []string{"eat", "drink", "quaff", "throw", "recite", "zap", "brandish"}, Args: "ITEM", Run: Use,
		Help: "Uses up something from your pack, which in a fight takes the round. use ITEM on NAME aims it at a monster or a friend.",
	}, game.Verb{
		Name: "flee", Aliases: []string{"retreat", "run"}, Supersedes: true, Run: inFight(flee), Button: button("Flee"),
		Help: "Goes back the way you came, for a parting blow, twice as hard as a strike. It gives back no breath, and nobody flees a boss.",
	}, game.Verb{
		Name: "auto", Run: provoking(auto), Button: button("Auto"),
		Help: "Attacks until the fight ends, a monster shows something dangerous, your health is low, or 12 rounds have gone.",
	})
	for i := range verbs {
		verbs[i].Group = "Fight"
		verbs[i].When = game.BetweenRounds
	}
	return verbs
}

type action = func(z *game.Zone, h *game.Hero, argument string)

func inFight(do action) action {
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

// provoking is inFight, for an order that may start one.
func provoking(do action) action {
	return func(z *game.Zone, h *game.Hero, target string) {
		if h.Fallen || z.Fights.Of(h) != nil {
			inFight(do)(z, h, target)
		} else if combat.RulesOf(z).Provoke(z, h, target) {
			do(z, h, "")
		}
	}
}

func button(label string) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, h *game.Hero) string {
		if z.Fights.Of(h) == nil {
			return ""
		}
		return label
	}
}

// Monster returns the one in a hero's room that they mean, or nil.
func Monster(z *game.Zone, h *game.Hero, typed string) *game.Monster {
	identify := func(m *game.Monster) (entity.ID, string) { return m.ID, m.Kind }
	named := noun.MatchEntities(typed, z.Monsters.In(h.Room), identify, func(m *game.Monster) (string, string) {
		return strconv.Itoa(m.Number), text.Fold(m.Name + " " + m.Prototype().Keywords)
	})
	if len(named) == 0 {
		return nil
	}
	return named[0]
}

// aim turns a hero on a monster, unless they name none, and reports whether that could be done.
func aim(z *game.Zone, h *game.Hero, typed string) bool {
	if typed == "" {
		return true
	}
	if m := Monster(z, h, typed); m != nil {
		h.Target = m.Number
		return true
	}
	if z.Policy().OptionalFights { // where one may be standing by
		return combat.RulesOf(z).Provoke(z, h, typed)
	}
	var choices []string
	for _, m := range z.Monsters.In(h.Room) {
		choices = append(choices, fmt.Sprintf("%d (%s)", m.Number, content.WithoutArticle(m.Name)))
	}
	z.Refuse(h, "No monster here is called "+typed+". The choices are "+text.List(choices, "and")+".")
	return false
}

// Attack orders one, for a hero who is in a fight.
func Attack(z *game.Zone, h *game.Hero, target string) {
	if aim(z, h, target) {
		give(z, h, game.Order{Kind: game.Attack})
	}
}

func auto(z *game.Zone, h *game.Hero, target string) {
	if aim(z, h, target) {
		give(z, h, game.Order{Kind: game.Auto})
	}
}

func hasBreath(z *game.Zone, h *game.Hero, what string, cost int) bool {
	if h.Breath < cost {
		z.Refuse(h, fmt.Sprintf("%s takes %d breath, and you have %d. A kill gives one back.", what, cost, h.Breath))
	}
	return h.Breath >= cost
}

// Friend returns the hero themselves for a word such as me, and nil if nobody standing here is meant.
func Friend(z *game.Zone, h *game.Hero, typed string) *game.Hero {
	company := z.StandingIn
	if z.Fights.Of(h) != nil {
		company = z.FightersIn
	}
	if typed == "" {
		return h
	} else if friend := game.Named(company(h.Room), typed); friend != nil {
		return friend
	}
	if slices.Contains([]string{"me", "self", "myself"}, text.Fold(typed)) {
		return h
	}
	return nil
}

func guard(z *game.Zone, h *game.Hero, name string) {
	friend := Friend(z, h, name)
	switch {
	case friend == nil && Monster(z, h, name) == nil:
		z.Refuse(h, "Nobody called "+name+" is standing here. Type guard alone to guard yourself.")
	case !hasBreath(z, h, "Guarding", h.GuardCost()):
	case friend == nil || friend == h: // against that monster, and so against all
		give(z, h, game.Order{Kind: game.Guard})
	default:
		give(z, h, game.Order{Kind: game.Guard, Friend: friend.ID})
	}
}

func skillVerb(s *content.Skill) game.Verb {
	label := text.Capitalize(s.ID)
	args := "[MONSTER]"
	when := provoking
	if s.Effect.Helps() {
		args = "[FRIEND]"
		when = inFight
	} else if s.Effect.All {
		args = ""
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
			when(func(z *game.Zone, h *game.Hero, whom string) {
				order := game.Order{Kind: game.UseSkill, With: s.ID}
				if direct(z, h, &order, &s.Effect, whom) {
					give(z, h, order)
				}
			})(z, h, whom)
		},
	}
}

// direct points an effect at the friend or the monster that a hero names, and reports whether it could.
// A stun that is aimed at nobody goes to the monster that most needs it.
func direct(z *game.Zone, h *game.Hero, order *game.Order, e *content.Effect, whom string) bool {
	whom = strings.TrimPrefix(strings.TrimPrefix(whom, "on "), "at ")
	friend := Friend(z, h, whom)
	switch {
	case whom == "" && e.Stun && !e.All:
		if i := slices.IndexFunc(z.Monsters, func(m *game.Monster) bool { return m.Room == h.Room && combat.IsDangerous(m) }); i >= 0 {
			h.Target = z.Monsters[i].Number
		}
	case friend != nil && (e.Helps() || whom == ""):
		order.Friend = friend.ID
	case e.Harms():
		return aim(z, h, whom)
	default:
		z.Refuse(h, "Nobody called "+whom+" is standing here.")
		return false
	}
	return true
}

// Use is the verb, for a game in which nothing but the rules has a say in it.
func Use(z *game.Zone, h *game.Hero, typed string) {
	name, whom := noun.CutPhrase(typed, "on", "at")
	thing, found := gear.Choose(z, h, "use", name, slices.Concat(h.Pack, h.Worn))
	switch {
	case !found:
	case h.Item(thing).Use == nil && h.Item(thing).Slot == "":
		z.Refuse(h, game.Sentence(content.Definite(h.Item(thing).Name)+" has no use by itself."))
	case h.Item(thing).Use == nil || !slices.Contains(h.Pack, thing):
		gear.Wear(z, h, name)
	default:
		if order, isPossible := CheckUse(z, h, thing, whom); isPossible {
			OrderUse(z, h, order)
		}
	}
}

// CheckUse returns the order to use up a thing from the pack, or tells the hero why they cannot.
func CheckUse(z *game.Zone, h *game.Hero, thing game.Thing, whom string) (order game.Order, isPossible bool) {
	if thing.Parcel {
		i := slices.IndexFunc(h.Pack, func(t game.Thing) bool { return t.Kind == thing.Kind && !t.Parcel })
		if i >= 0 {
			thing = h.Pack[i]
		}
	}
	item := h.Item(thing)
	it := content.Definite(item.Name)
	order = game.Order{Kind: game.UseItem, With: item.ID, Thing: thing.ID}
	switch effect := item.Use; {
	case thing.Parcel:
		z.Refuse(h, game.Sentence(it+" is not yours to use: you are to deliver it."))
	case thing.Bag != nil && len(thing.Bag.Things) > 0:
		z.Refuse(h, "Empty "+it+" first.")
	case z.Fights.Of(h) == nil && effect.NeedsFight():
		z.Refuse(h, "Keep "+it+" for a fight: it "+item.Summary+".")
	case effect.Vanish && !mayFlee(z, h), !direct(z, h, &order, effect, whom):
	case isWasted(effect, z.Hero(order.Friend)):
		z.Refuse(h, game.Sentence(it+" would do no good just now."))
	default:
		return order, true
	}
	return order, false
}

// UsesAtOnce reports whether a hero's use of an item needs no round.
func UsesAtOnce(z *game.Zone, h *game.Hero) bool {
	return z.Fights.Of(h) == nil || h.Trait(content.QuickHands) > 0
}

// OrderUse carries out an order from CheckUse, or keeps it for the next round.
func OrderUse(z *game.Zone, h *game.Hero, order game.Order) {
	if !UsesAtOnce(z, h) {
		give(z, h, order)
		return
	}
	wasFighting := z.Fights.Of(h) != nil
	z.Changed()
	h.Order = game.Order{} // The order in force may have been for this very item.
	combat.CarryOut(z, h, order)
	if !wasFighting {
		z.HeroChanged(cmp.Or(z.Hero(order.Friend), h))
		z.Ask(h)
	}
}

func isWasted(e *content.Effect, h *game.Hero) bool {
	return h != nil && e.Heal > 0 && h.Health == h.MaxHealth && (!e.Cure || h.Poison == 0) && (e.Breath == 0 || h.Breath == h.MaxBreath())
}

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
		give(z, h, game.Order{Kind: game.Flee})
	}
}

// TakeBack withdraws any order that waits for friends.
func TakeBack(z *game.Zone, h *game.Hero) {
	if h.Order.Kind != "" {
		z.Changed()
		h.Order = game.Order{}
		z.ShowAll(h, Ordered{Hero: h.Name})
	}
}

// Describe adds to a Status the monsters that the hero faces, and the orders that name a monster or a friend.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	s.Enemies = combat.Foes(z, h)
	if z.Fights.Of(h) == nil {
		return
	}
	catalog := z.Catalog
	for i := range s.Enemies {
		enemy := &s.Enemies[i]
		number := " " + s.Enemies[i].Noun()
		enemy.Actions = append(make([]event.Choice, 0, 2), event.Choice{Label: "Attack", Line: "attack" + number})
		for _, id := range h.Skills() {
			if e := &catalog.Skills[id].Effect; !e.All && !e.Helps() {
				enemy.Actions = append(enemy.Actions, event.Choice{Label: text.Capitalize(id), Line: id + number})
			}
		}
	}
	for _, friend := range z.FightersIn(h.Room) {
		if friend == h {
			continue
		}
		s.Targets = append(s.Targets, event.Choices("guard "+friend.Name)...)
		for _, id := range h.Skills() {
			if catalog.Skills[id].Effect.Helps() {
				s.Targets = append(s.Targets, event.Choices(id+" "+friend.Name)...)
			}
		}
	}
}
