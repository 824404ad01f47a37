package combat

import (
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// An intent describes one kind of move that a monster can announce.
type intent struct {
	// force is the move's force as a percent of an ordinary strike.
	force int
	// aimed is true if the move has one hero as its target.
	aimed bool
	// dangerous is true if the move interrupts a hero's auto order.
	dangerous bool
	// name describes the move in a list of a monster's moves.
	name string
	// plan is the template for announcing the move.
	plan string
}

var intents = map[content.Move]intent{
	content.Strike: {force: 100, aimed: true, name: "strikes", plan: "will strike {whom} for {damage}"},
	content.Heavy: {
		force: 300, aimed: true, dangerous: true, name: "lands a heavy blow",
		plan: "will land a heavy blow on {whom} for {damage}",
	},
	content.Burst:  {force: 300, dangerous: true, name: "bursts", plan: "will burst for {damage}"},
	content.Sweep:  {force: 150, dangerous: true, name: "sweeps the room", plan: "will sweep the room for {damage}"},
	content.Poison: {force: 50, aimed: true, name: "poisons", plan: "will bite {whom} for {damage}, and poison for {n} a round"},
	content.Sap:    {force: 100, aimed: true, name: "takes a breath", plan: "will strike {whom} for {damage}, and take a breath"},
	content.Drain:  {force: 100, aimed: true, name: "drains", plan: "will drain {whom} of {damage}"},
	content.Steal:  {aimed: true, dangerous: true, name: "steals", plan: "will steal {money} from {whom}"},
	content.Run:    {dangerous: true, name: "runs", plan: "will run off with {n} {money}"},
	content.WindUp: {name: "winds up", plan: "is winding up a heavy blow"},
	content.Brace:  {name: "braces", plan: "is braced, and takes a quarter of any blow"},
	content.Heal:   {name: "heals a friend", plan: "will heal a friend for {n}"},
	content.Rally:  {name: "rallies", plan: "will add {n} to every monster's blows"},
	content.Call:   {name: "calls for help", plan: "will call for help"},
}

// moveAhead returns a future move of a monster, whose moves repeat in a cycle. An ahead of 0 gives the next move.
func moveAhead(m *game.Monster, ahead int) content.Move {
	moves := m.Prototype().Moves
	return moves[(m.MoveCount+ahead)%len(moves)]
}

// forceOf returns the force of a move, given the monster's roll for an ordinary strike.
func forceOf(m *game.Monster, roll int, move content.Move) int {
	if m.Kind == "" {
		return roll
	}
	rule := intents[move]
	force := (roll + m.Fury*game.OnePoint) * rule.force / 100 * (100 - m.Weakened) / 100
	if rule.aimed {
		force = force * (100 + m.PartyBonus) / 100
	}
	return force
}

func healAmount(m *game.Monster) int {
	return 3 * m.Attack / game.OnePoint * (100 + m.PartyBonus) / 100
}
func poisonAmount(m *game.Monster) int { return (m.Attack/game.OnePoint + 3) / 2 }
func rallyAmount(m *game.Monster) int  { return 1 + m.Attack/game.OnePoint/4 }

// DamageRange returns the least and the most damage that the monster's intent would do to a hero who does not guard.
func DamageRange(m *game.Monster, h *game.Hero) (least, most int) {
	rule := intents[m.Intent]
	isAimedElsewhere := rule.aimed && m.Aim != h.ID
	if rule.force == 0 || m.Stunned || isAimedElsewhere {
		return 0, 0
	}
	least = damage(forceOf(m, m.Attack, m.Intent), h.Armor)
	most = damage(forceOf(m, m.Attack+m.Spread*game.OnePoint, m.Intent), h.Armor)
	return least, most
}

// IsDangerous reports whether the monster's intent is one that a hero should stop to think about.
func IsDangerous(m *game.Monster) bool { return intents[m.Intent].dangerous && !m.Stunned }

// DescribeMoves lists the monster's moves in order, as a phrase.
func DescribeMoves(m *game.Monster) string {
	var names []string
	for _, move := range m.Prototype().Moves {
		names = append(names, intents[move].name)
	}
	habits := strings.Join(names, ", then ")
	if armor := m.Prototype().Armor; armor > 0 {
		habits += "; its armor takes " + strconv.Itoa(content.ArmorReduction(armor)) + "% off every blow"
	}
	return habits
}

// EnemyViews returns the monsters that a hero is fighting, as that hero sees them.
func EnemyViews(z *game.Zone, h *game.Hero) []game.FighterView {
	if h.Noncombatant {
		return nil
	}
	here := z.Monsters.In(h.Room)
	target := here.Target(h.Target)
	views := make([]game.FighterView, len(here))
	for i, m := range here {
		view := m.View(m.Number)
		view.Name = text.Capitalize(content.WithoutArticle(m.Name))
		view.Kind = m.Kind
		view.Intent = m.Intent
		view.MonsterEffects = m.MonsterEffects
		view.Ref = m.ID.Ref()
		view.Dangerous = IsDangerous(m)
		view.Targeted = m == target
		victim := h
		whom := "you"
		if aimed := z.Hero(m.Aim); aimed != nil {
			view.Aim = aimed.Name
			if aimed != h {
				victim = aimed
				whom = aimed.Name
			}
		}
		view.Plan = describeIntent(m, victim, whom, z.Catalog.Money) + describeEffects(m.MonsterEffects)
		views[i] = view
	}
	return views
}

func describeIntent(m *game.Monster, victim *game.Hero, whom, money string) string {
	switch {
	case m.Stunned:
		return "is stunned"
	case m.Intent == content.WindUp && moveAhead(m, 1) == content.Burst:
		return "is swelling, and will burst next round"
	case m.Intent == content.Run && m.Stolen == 0:
		return "will run away"
	case m.Intent == content.Brace && victim.Trait(content.Pierce) > 0:
		return "is braced, which your blows ignore"
	case m.Intent == content.Poison && victim.Trait(content.Antidote) > 0:
		return "will bite " + whom + " for " + FormatRange(DamageRange(m, victim))
	}
	return game.FillTemplate(intents[m.Intent].plan, func(key string) string {
		switch {
		case key == "whom":
			return whom
		case key == "money":
			return money
		case key == "damage":
			return FormatRange(DamageRange(m, victim))
		case m.Intent == content.Heal:
			return strconv.Itoa(healAmount(m))
		case m.Intent == content.Poison:
			return strconv.Itoa(poisonAmount(m))
		case m.Intent == content.Rally:
			return strconv.Itoa(rallyAmount(m))
		}
		return strconv.Itoa(m.Stolen)
	})
}

// describeEffects leaves out the effects that are already included in the numbers of an intent.
func describeEffects(effects game.MonsterEffects) (words string) {
	if effects.Burn > 0 {
		words += "; loses " + strconv.Itoa(effects.Burn) + " a round"
	}
	if effects.Exposed > 0 {
		words += "; takes " + strconv.Itoa(effects.Exposed) + "% more"
	}
	return words
}

// FormatRange formats a range of amounts, such as "3-7".
func FormatRange(least, most int) string {
	if least == most {
		return strconv.Itoa(least)
	}
	return strconv.Itoa(least) + "-" + strconv.Itoa(most)
}

// EstimateDamage estimates the health that a hero would lose in beating a monster with plain attacks alone.
func EstimateDamage(h *game.Hero, m *game.Monster) (total int) {
	blow := damage((h.Attack+h.Spread*game.OnePoint/2)*(100+h.Force())/100, m.Armor)
	moves := m.Prototype().Moves
	for _, move := range moves {
		total += damage(forceOf(m, m.Attack+m.Spread*game.OnePoint/2, move), h.Armor)
	}
	rounds := (m.Health - 1) / blow
	return total * rounds / len(moves)
}
