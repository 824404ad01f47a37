package game

import "catacomb/internal/content/ruleset"

// The documented JSON has a field for each of a few values and effects of the default rules. This file fills them in. Nothing else in
// the engine or the clients knows those names.

// DefaultHeroFields are in a character sheet only if the rules have the value breath.
type DefaultHeroFields struct {
	// Force is the percent that the hero's levels add to every attack.
	Force     int `json:"force"`
	Breath    int `json:"breath"`
	MaxBreath int `json:"max_breath"`
	GuardCost int `json:"guard_cost"`
	// DoubleNext is true if the hero's next attack is doubled.
	DoubleNext bool `json:"edge,omitempty"`
	Poison     int  `json:"poison,omitempty"`
	Ward       int  `json:"ward,omitempty"`
	Might      int  `json:"might,omitempty"`
	Guarded    bool `json:"guarded,omitempty"`
}

// DefaultMonsterFields are in the view of an enemy.
type DefaultMonsterFields struct {
	Stunned    bool `json:"stunned,omitempty"`
	Burn       int  `json:"burn,omitempty"`
	Exposed    int  `json:"exposed,omitempty"`
	Weakened   int  `json:"weakened,omitempty"`
	Fury       int  `json:"fury,omitempty"`
	Stolen     int  `json:"stolen,omitempty"`
	PartyBonus int  `json:"bulk,omitempty"`
}

// defaultHeroFields writes over the given fields, unless they are nil.
func (e *Evaluator) defaultHeroFields(h *Hero, fields *DefaultHeroFields) *DefaultHeroFields {
	rules := e.zone.Catalog.Rules
	breath := rules.Values.Get("breath")
	if breath == nil {
		return nil
	}
	if fields == nil {
		fields = new(DefaultHeroFields)
	}
	*fields = DefaultHeroFields{Breath: e.ValueOf(h, breath), MaxBreath: e.MaxOf(h, breath)}
	if force := rules.Values.Get("force"); force != nil {
		fields.Force = e.ValueOf(h, force)
	}
	if guard := rules.Skills.Get("guard"); guard != nil {
		fields.GuardCost = e.breathCost(h, guard)
	}
	if stats := &h.Stats; len(stats.Effects()) > 0 {
		fields.DoubleNext = stats.AmountOf("edge") != 0
		fields.Poison = stats.AmountOf("poison")
		fields.Ward = stats.AmountOf("ward")
		fields.Might = stats.AmountOf("might")
		fields.Guarded = stats.AmountOf("guarded") != 0
	}
	return fields
}

func (e *Evaluator) breathCost(h *Hero, skill *ruleset.Skill) int {
	for _, cost := range skill.Costs {
		if cost.Value != nil && cost.Value.ID == "breath" {
			return e.CostOf(h, skill, cost)
		}
	}
	return 0
}

// DefaultFields returns the documented fields of the monster's view.
func (m *Monster) DefaultFields() DefaultMonsterFields {
	fields := DefaultMonsterFields{Stolen: m.Stolen, PartyBonus: m.PartyBonus}
	if stats := &m.Stats; len(stats.Effects()) > 0 {
		fields.Stunned = stats.AmountOf("stunned") != 0
		fields.Burn = stats.AmountOf("burn")
		fields.Exposed = stats.AmountOf("exposed")
		fields.Weakened = stats.AmountOf("weakened")
		fields.Fury = stats.AmountOf("fury")
	}
	return fields
}
