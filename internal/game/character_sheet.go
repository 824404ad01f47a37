package game

import (
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A CharacterSheet is a hero's Character, as their player is shown it.
type CharacterSheet struct {
	// Calling is the name of the hero's calling. It is empty if they have none.
	Calling string `json:"calling"`
	Level   int    `json:"level"`
	// Gauges are the hero's values that are drawn as bars, apart from health.
	Gauges []Gauge     `json:"gauges,omitempty"`
	Skills []SkillView `json:"skills"`
	Gear   []ItemView  `json:"gear"`
	// Experience, LastLevel and NextLevel are set only if the rules have advancement. The last two are the totals of experience
	// at which the hero's current level and next level begin.
	Experience int `json:"experience,omitempty"`
	LastLevel  int `json:"last_level,omitempty"`
	NextLevel  int `json:"next_level,omitempty"`
	PackSize   int `json:"pack_size"`
	// HasSlots is false if nothing can be worn.
	HasSlots bool `json:"has_slots,omitempty"`
	// Effects describes each effect that the hero is under.
	Effects []string `json:"effects,omitempty"`
	*DefaultHeroFields
}

// A Gauge is a value that has a maximum.
type Gauge struct {
	ID string `json:"id"`
	// Name is in lower case, unless the realm's builder wrote it otherwise.
	Name  string `json:"name"`
	Value int    `json:"value"`
	Max   int    `json:"max"`
}

// A SkillView is a skill as a player is shown it. Its Name is also the verb that uses it.
type SkillView struct {
	Name string `json:"name"`
	// Breath is what the skill costs of the default rules' breath.
	Breath int `json:"breath,omitempty"`
	// Cost says all that the skill costs, as in "2 breath". It is empty for a free skill.
	Cost string `json:"cost,omitempty"`
	// Summary says what the skill costs and does.
	Summary string `json:"does"`
}

// An OrderCost is what a skill would take from one of the hero's gauges.
type OrderCost struct {
	Verb string `json:"verb"`
	// Gauge is the ID of the gauge.
	Gauge  string `json:"gauge"`
	Amount int    `json:"amount"`
}

// Sheet returns the hero's character sheet, apart from its Gear, which costs more and changes less.
func (h *Hero) Sheet() *CharacterSheet {
	sheet := new(CharacterSheet)
	h.fillSheet(sheet)
	return sheet
}

func (h *Hero) fillSheet(sheet *CharacterSheet) {
	z := h.zone
	rules := z.Catalog.Rules
	*sheet = CharacterSheet{
		Calling:           h.CallingName(),
		Level:             h.Level,
		Gauges:            z.AppendGauges(sheet.Gauges[:0], h),
		Skills:            h.skillViews(),
		PackSize:          rules.Heroes.PackSize,
		HasSlots:          len(rules.Slots) > 0,
		Effects:           z.ShownEffects(h),
		DefaultHeroFields: z.defaultHeroFields(h, sheet.DefaultHeroFields),
	}
}

// skillViews returns the same slice as last time if no skill has changed, so nobody may alter it.
func (h *Hero) skillViews() []SkillView {
	views := make([]SkillView, 0, 16)
	for _, skill := range h.skills {
		if !skill.IsBasic {
			views = append(views, h.zone.SkillView(h, skill))
		}
	}
	if h.shownSkills == nil || !slices.Equal(views, h.shownSkills) {
		h.shownSkills = append([]SkillView{}, views...)
	}
	return h.shownSkills
}

// GearViews returns what the hero wears and then what they carry, with no actions.
func (h *Hero) GearViews() []ItemView {
	z := h.zone
	views := make([]ItemView, 0, len(h.Worn)+len(h.Pack))
	for _, t := range h.Worn {
		shown := z.ThingView(h.Item(t), t)
		shown.Worn = true
		views = append(views, shown)
	}
	for _, t := range h.Pack {
		views = append(views, z.ThingView(h.Item(t), t))
	}
	Disambiguate(views, z.Catalog.ItemKeywords)
	return views
}

// AppendGauges appends a hero's values that are shown as gauges, apart from health.
func (e *Evaluator) AppendGauges(gauges []Gauge, h *Hero) []Gauge {
	for _, v := range e.zone.Catalog.Rules.Values.All {
		if v.Show == ruleset.Gauge && v.ID != ruleset.HealthID {
			gauges = append(gauges, Gauge{ID: v.ID, Name: v.Name, Value: e.ValueOf(h, v), Max: e.MaxOf(h, v)})
		}
	}
	return gauges
}

// AppendValueFacts appends a hero's values that are shown in one way, which is as facts or only in their score.
func (e *Evaluator) AppendValueFacts(facts []Fact, h *Hero, show ruleset.Display) []Fact {
	for _, v := range e.zone.Catalog.Rules.Values.All {
		switch {
		case v.Show != show || v.OfItem:
		case v.Labels.IsEmpty():
			facts = append(facts, Figure(text.Capitalize(v.Name), e.ValueOf(h, v), event.Plain).WithID(v.ID))
		default:
			facts = append(facts, Fact{ID: v.ID, Label: text.Capitalize(v.Name), Value: e.Render(v.Labels, e.Context(h, nil))})
		}
	}
	return facts
}

// CostOf returns one of the costs of a skill for a hero.
func (e *Evaluator) CostOf(h *Hero, skill *ruleset.Skill, cost ruleset.Amount) int {
	c := e.Context(h, nil)
	c.Skill = skill
	return max(0, e.Eval(cost.Formula, c))
}

func (e *Evaluator) appendOrderCosts(costs []OrderCost, h *Hero) []OrderCost {
	for _, skill := range h.skills {
		for _, cost := range skill.Costs {
			if cost.Value != nil && cost.Value.Show == ruleset.Gauge && cost.Value.ID != ruleset.HealthID {
				costs = append(costs, OrderCost{Verb: skill.Command(), Gauge: cost.Value.ID, Amount: e.CostOf(h, skill, cost)})
			}
		}
	}
	return costs
}

// SkillView describes a skill, with the costs that it would have for a hero.
func (e *Evaluator) SkillView(h *Hero, skill *ruleset.Skill) SkillView {
	view := SkillView{Name: skill.Command(), Breath: e.breathCost(h, skill), Cost: skill.FixedCost, Summary: skill.FixedSummary}
	if skill.HasFixedCost {
		return view
	}
	var costs []string
	for _, cost := range skill.Costs {
		costs = append(costs, e.zone.Catalog.Rules.DescribeAmount(cost.Value, e.CostOf(h, skill, cost)))
	}
	costs = append(costs, e.zone.Catalog.CountedNames(skill.Uses)...)
	view.Cost = e.zone.Words.And(costs)
	view.Summary = skill.Summary(view.Cost)
	return view
}

// DescribeEffects lists the effects that a hero is under, in a phrase. It returns "" if there are none.
func (h *Hero) DescribeEffects() string { return strings.Join(h.zone.ShownEffects(h), ", ") }
