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

// Context returns the context for a formula that rolls no dice, because its result is only shown or tested. The target may be nil.
func (z *Zone) Context(self, target Combatant) ruleset.Context {
	c := ruleset.Context{Self: self, Target: ruleset.Nobody, Ask: z.Answer, Luck: 50}
	if target != nil {
		c.Target = target
	}
	return c
}

// Rolling is like Context, with dice. They are a monster's own, if either party is a monster.
func (z *Zone) Rolling(self, target Combatant) ruleset.Context {
	c := z.Context(self, target)
	c.Dice = &z.Dice
	if m, isMonster := self.(*Monster); isMonster {
		c.Dice = &m.Dice
	} else if m, isMonster := target.(*Monster); isMonster {
		c.Dice = &m.Dice
	}
	return c
}

// scratch copies a context into the zone, which saves an allocation for each formula. It is valid until the next call.
func (z *Zone) scratch(c ruleset.Context) *ruleset.Context {
	z.context = c
	return &z.context
}

// operationsPerWork is how many operations of a formula take as long as one unit of work.
const operationsPerWork = 12

// Eval returns the value of a formula, limited to what can be stored, and charges for it.
func (z *Zone) Eval(f ruleset.Formula, c ruleset.Context) int {
	if f.IsEmpty() {
		return 0
	}
	z.Charge(1 + f.Cost/operationsPerWork)
	return ruleset.Clamp(f.Eval(z.scratch(c)))
}

// Holds reports whether a condition is empty or true.
func (z *Zone) Holds(condition ruleset.Formula, c ruleset.Context) bool {
	return condition.IsEmpty() || z.Eval(condition, c) != 0
}

// Render returns a text as it reads in a context, and charges for it.
func (z *Zone) Render(t ruleset.Text, c ruleset.Context) string {
	z.Charge(2 + t.Cost/operationsPerWork)
	return t.Render(z.scratch(c))
}

// ValueOf returns a combatant's value, with whatever effects and gear add to it.
func (z *Zone) ValueOf(who Combatant, v *ruleset.Value) int {
	z.Charge(1 + v.Derived.Cost/operationsPerWork)
	return v.Of(z.scratch(z.Context(who, nil)))
}

// MaxOf returns the most of a value that a combatant can have.
func (z *Zone) MaxOf(who Combatant, v *ruleset.Value) int {
	if v.ID == ruleset.HealthID {
		return who.Body().MaxHealth
	}
	z.Charge(1 + v.Max.Cost/operationsPerWork)
	return v.MaxOf(z.scratch(z.Context(who, nil)))
}

// Store sets a stored value, within its bounds, and returns what it was set to. It sets off none of the value's outcomes.
func (z *Zone) Store(who Combatant, v *ruleset.Value, n int) int {
	z.Charge(1 + (v.Min.Cost+v.Max.Cost)/operationsPerWork)
	n = v.Bound(z.scratch(z.Context(who, nil)), n)
	if stats := who.RuleStats(); stats.Stored(v) != n {
		stats.Store(v, n)
		z.Retotal(who)
	}
	return n
}

// Retotal adds up a combatant's effects and gear again. It also updates a hero's maximum health, and lowers any value
// that is now above its maximum.
func (z *Zone) Retotal(who Combatant) {
	c := z.scratch(z.Context(who, nil))
	stats := who.RuleStats()
	operations := stats.Retotal(c)
	if h, isHero := who.(*Hero); isHero {
		for _, v := range z.Catalog.Rules.Values.All {
			operations += v.Max.Cost
			if v.ID == ruleset.HealthID {
				h.MaxHealth = max(1, v.MaxOf(c))
				h.Health = min(h.Health, h.MaxHealth)
			} else if v.IsStored() && !v.Max.IsEmpty() {
				stats.Store(v, min(stats.Stored(v), v.MaxOf(c)))
			}
		}
	}
	z.Charge(1 + operations/operationsPerWork)
}

// EndEffects removes the effects that a test picks, and returns the sum of their amounts.
func (z *Zone) EndEffects(who Combatant, ends func(*ruleset.Effect) bool) (amount int) {
	ended, isChanged := who.RuleStats().Update(func(e *ruleset.Effect, active ruleset.Active) ruleset.Active {
		if ends(e) {
			active.Amount = 0
		}
		return active
	})
	if isChanged {
		z.Retotal(who)
	}
	for _, active := range ended {
		amount += active.Amount
	}
	return amount
}

// ShownEffects describes each effect that a skill has put on a combatant, unless the rules hide it.
func (z *Zone) ShownEffects(who Combatant) (phrases []string) {
	active := who.RuleStats().Effects()
	if len(active) == 0 {
		return nil
	}
	z.Charge(1 + len(z.Catalog.Rules.Effects.All)*len(active)/operationsPerWork)
	for _, e := range z.Catalog.Rules.Effects.All {
		for i := 0; i < len(active) && e.Shown != ""; i++ {
			if active[i].ID == e.ID {
				phrases = append(phrases, z.Words.Fill(e.Shown, "n", active[i].Amount))
			}
		}
	}
	return phrases
}
