package game

import (
	"cmp"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
)

// A Focus is what formulas can ask about, besides a hero or a monster and their target.
type Focus struct {
	// Thing is the one that is being used, handled, looked at or aimed at.
	Thing Thing
	// Ahead is the room that a hero is about to enter.
	Ahead content.RoomID
}

// An Evaluator works out the formulas of a zone's rules for its heroes and monsters, and charges the zone's step for them.
type Evaluator struct {
	zone *Zone
	// context is where scratch copies each context.
	context ruleset.Context
}

// Context returns the context for a formula that rolls no dice, because its result is only shown or tested. The target may be nil.
func (e *Evaluator) Context(self, target Combatant) ruleset.Context {
	c := ruleset.Context{Self: self, Target: ruleset.Nobody, Ask: e.zone.Answer, Luck: 50}
	if target != nil {
		c.Target = target
	}
	return c
}

// Rolling is like Context, with dice. They are a monster's own, if either party is a monster.
func (e *Evaluator) Rolling(self, target Combatant) ruleset.Context {
	c := e.Context(self, target)
	c.Dice = &e.zone.Dice
	if m, isMonster := self.(*Monster); isMonster {
		c.Dice = &m.Dice
	} else if m, isMonster := target.(*Monster); isMonster {
		c.Dice = &m.Dice
	}
	return c
}

// scratch copies a context into the Evaluator, which saves an allocation for each formula. It is valid until the next call.
func (e *Evaluator) scratch(c ruleset.Context) *ruleset.Context {
	e.context = c
	return &e.context
}

// operationsPerWork is how many operations of a formula take as long as one unit of work.
const operationsPerWork = 12

// Eval returns the value of a formula, limited to what can be stored, and charges for it.
func (e *Evaluator) Eval(f ruleset.Formula, c ruleset.Context) int {
	if f.IsEmpty() {
		return 0
	}
	e.zone.Charge(1 + f.Cost/operationsPerWork)
	return ruleset.Clamp(f.Eval(e.scratch(c)))
}

// Holds reports whether a condition is empty or true.
func (e *Evaluator) Holds(condition ruleset.Formula, c ruleset.Context) bool {
	return condition.IsEmpty() || e.Eval(condition, c) != 0
}

// Render returns a text as it reads in a context, and charges for it.
func (e *Evaluator) Render(t ruleset.Text, c ruleset.Context) string {
	e.zone.Charge(2 + t.Cost/operationsPerWork)
	return t.Render(e.scratch(c))
}

// ValueOf returns a combatant's value, with whatever effects and gear add to it.
func (e *Evaluator) ValueOf(who Combatant, v *ruleset.Value) int {
	if v.ID == ruleset.HealthID {
		return who.Body().Health
	}
	e.zone.Charge(1 + v.Derived.Cost/operationsPerWork)
	if stats := who.RuleStats(); v.IsStored() {
		return stats.Stored(v) + stats.Total(v.Bonus())
	}
	return v.Of(e.scratch(e.Context(who, nil)))
}

// MaxOf returns the most of a value that a combatant can have.
func (e *Evaluator) MaxOf(who Combatant, v *ruleset.Value) int {
	if v.ID == ruleset.HealthID {
		return who.Body().MaxHealth
	}
	e.zone.Charge(1 + v.Max.Cost/operationsPerWork)
	return v.MaxOf(e.scratch(e.Context(who, nil)))
}

// Store sets a stored value, within its bounds, and returns what it was set to. It sets off none of the value's outcomes.
func (e *Evaluator) Store(who Combatant, v *ruleset.Value, n int) int {
	e.zone.Charge(1 + (v.Min.Cost+v.Max.Cost)/operationsPerWork)
	n = v.Bound(e.scratch(e.Context(who, nil)), n)
	if stats := who.RuleStats(); stats.Stored(v) != n {
		stats.Store(v, n)
		e.Retotal(who)
	}
	return n
}

// Retotal adds up a combatant's effects and gear again. It also updates a hero's maximum health, and lowers any value
// that is now above its maximum.
func (e *Evaluator) Retotal(who Combatant) {
	c := e.scratch(e.Context(who, nil))
	stats := who.RuleStats()
	operations := stats.Retotal(c)
	if h, isHero := who.(*Hero); isHero {
		for _, v := range e.zone.Catalog.Rules.Values.All {
			operations += v.Max.Cost
			if v.ID == ruleset.HealthID {
				h.MaxHealth = max(1, v.MaxOf(c))
				h.Health = min(h.Health, h.MaxHealth)
			} else if v.IsStored() && !v.Max.IsEmpty() {
				stats.Store(v, min(stats.Stored(v), v.MaxOf(c)))
			}
		}
	}
	e.zone.Charge(1 + operations/operationsPerWork)
}

// EndEffects removes the effects that a test picks, and returns the sum of their amounts.
func (e *Evaluator) EndEffects(who Combatant, ends func(*ruleset.Effect) bool) (amount int) {
	ended, isChanged := who.RuleStats().Update(func(effect *ruleset.Effect, active ruleset.Active) ruleset.Active {
		if ends(effect) {
			active.Amount = 0
		}
		return active
	})
	if isChanged {
		e.Retotal(who)
	}
	for _, active := range ended {
		amount += active.Amount
	}
	return amount
}

// ShownEffects describes each effect that a skill has put on a combatant, unless the rules hide it.
func (e *Evaluator) ShownEffects(who Combatant) (phrases []string) {
	for _, effect := range e.zone.Catalog.Rules.Conditional {
		if effect.Shown != "" && who.RuleStats().Amount(effect) != 0 {
			phrases = append(phrases, e.zone.Words.Fill(effect.Shown, "n", 1))
		}
	}
	active := who.RuleStats().Effects()
	if len(active) == 0 {
		return phrases
	}
	e.zone.Charge(1 + len(e.zone.Catalog.Rules.Effects.All)*len(active)/operationsPerWork)
	for _, effect := range e.zone.Catalog.Rules.Effects.All {
		for i := 0; i < len(active) && effect.Shown != ""; i++ {
			if active[i].ID == effect.ID {
				phrases = append(phrases, e.zone.Words.Fill(effect.Shown, "n", active[i].Amount))
			}
		}
	}
	return phrases
}

// Hindrance says why an effect keeps a hero from an activity, or returns "" if none does. The verb names what they tried to do.
func (e *Evaluator) Hindrance(h *Hero, activity ruleset.Activity, verb string) string {
	effect := h.Stats.Preventing(activity)
	switch {
	case effect == nil:
		return ""
	case !effect.Refusal.IsEmpty():
		return cmp.Or(e.Render(effect.Refusal, e.Context(h, nil)), effect.Name)
	case activity == ruleset.Moving:
		return e.zone.Words.Text("move_prevented", "effect", effect.Name)
	case verb == "":
		return e.zone.Words.Text("activity_prevented", "effect", effect.Name)
	}
	return e.zone.Words.Text("skill_prevented", "skill", verb, "effect", effect.Name)
}

// Notices reports whether the rules let one combatant notice another, given enough light.
func (e *Evaluator) Notices(onlooker, other Combatant) bool {
	if h, isHero := other.(*Hero); isHero && h.Unseen {
		return onlooker == other
	}
	catalog := e.zone.Catalog
	if catalog == nil || catalog.Rules.Sight.Sees.IsEmpty() || onlooker == other {
		return true
	}
	return e.Holds(catalog.Rules.Sight.Sees, e.Context(onlooker, other))
}
