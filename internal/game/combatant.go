package game

import (
	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
)

// A Combatant is a hero or a monster, as the rules see it.
type Combatant interface {
	ruleset.Subject
	// Body returns the health and attack that heroes and monsters have in common.
	Body() *Fighter
	// Noun returns the name, for use in a phrase.
	Noun() wording.Name
}

// Body implements Combatant.
func (f *Fighter) Body() *Fighter { return f }

func (f *Fighter) fact(fact ruleset.Fact) int {
	switch fact {
	case ruleset.FactHealth:
		return f.Health
	case ruleset.FactMaxHealth:
		return f.MaxHealth
	case ruleset.FactLeast:
		return f.Attack / OnePoint
	case ruleset.FactMost:
		return f.Attack/OnePoint + f.Spread
	case ruleset.FactArmor:
		return f.Armor / OnePoint
	}
	return 0
}

// RuleStats implements ruleset.Subject.
func (h *Hero) RuleStats() *ruleset.Stats { return &h.Stats }

// Fact implements ruleset.Subject.
func (h *Hero) Fact(fact ruleset.Fact) int {
	switch fact {
	case ruleset.FactLevel:
		return h.Level + 1
	case ruleset.FactCoins:
		return h.Gold
	case ruleset.FactExperience:
		return h.Experience
	case ruleset.FactDamageDice:
		return h.damageDice
	case ruleset.FactResting:
		return formula.Bool(h.Resting)
	case ruleset.FactFighting:
		return formula.Bool(h.zone.Fights.Of(h) != nil)
	}
	return h.fact(fact)
}

// Intends implements ruleset.Subject.
func (*Hero) Intends(int) string { return "" }

// Noun implements Combatant.
func (h *Hero) Noun() wording.Name { return wording.HeroName(h.Name, h.Gender) }

// RuleStats implements ruleset.Subject.
func (m *Monster) RuleStats() *ruleset.Stats { return &m.Stats }

// Fact implements ruleset.Subject.
func (m *Monster) Fact(fact ruleset.Fact) int {
	switch fact {
	case ruleset.FactLevel:
		return m.Prototype().Level
	case ruleset.FactCoins:
		return m.Gold
	case ruleset.FactExperience:
		return m.Prototype().Experience
	case ruleset.FactFighting:
		return formula.Bool(m.Number != 0)
	case ruleset.FactIsMonster:
		return 1
	case ruleset.FactDamageDice:
		return m.Prototype().DamageDice
	case ruleset.FactIsAggressive:
		return formula.Bool(m.Prototype().Aggressive)
	case ruleset.FactStolen:
		return m.Stolen
	case ruleset.FactCornered:
		return formula.Bool(m.Cornered)
	case ruleset.FactPartyBonus:
		return m.PartyBonus
	}
	return m.fact(fact)
}

// Intends implements ruleset.Subject.
func (m *Monster) Intends(ahead int) string {
	if ahead == 0 {
		return m.Intent
	}
	return m.MoveAhead(ahead)
}

// Noun implements Combatant.
func (m *Monster) Noun() wording.Name {
	name := m.Prototype().Noun()
	name.Text = m.Name
	return name
}
