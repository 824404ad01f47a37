package game

import (
	"strconv"
	"strings"
)

// A CharacterSheet is a hero's Character, as their player is shown it.
type CharacterSheet struct {
	Calling string `json:"calling"`
	Level   int    `json:"level"`
	// Force is the percent that the hero's levels add to every attack.
	Force     int         `json:"force"`
	Breath    int         `json:"breath"`
	MaxBreath int         `json:"max_breath"`
	GuardCost int         `json:"guard_cost"`
	Skills    []SkillView `json:"skills"`
	Gear      []ItemView  `json:"gear"`
	// Experience, LastLevel and NextLevel are set only in a realm. The last two are the totals of experience at which the
	// hero's current level and next level begin.
	Experience int `json:"experience,omitempty"`
	LastLevel  int `json:"last_level,omitempty"`
	NextLevel  int `json:"next_level,omitempty"`
	PackSize   int `json:"pack_size"`
	HeroEffects
}

// A SkillView is a skill as a player is shown it. Its Name is also the verb that uses it.
type SkillView struct {
	Name    string `json:"name"`
	Breath  int    `json:"breath"`
	Summary string `json:"does"`
}

// Sheet returns the hero's character sheet. Its items have no actions.
func (c *Character) Sheet() *CharacterSheet {
	sheet := &CharacterSheet{
		Calling:     c.Calling,
		Level:       c.Level,
		Force:       c.force,
		Breath:      c.Breath,
		MaxBreath:   c.maxBreath,
		GuardCost:   c.GuardCost(),
		Skills:      make([]SkillView, len(c.Skills())),
		Gear:        make([]ItemView, 0, len(c.Worn)+len(c.Pack)),
		PackSize:    c.catalog.PackSize,
		HeroEffects: c.HeroEffects,
	}
	for i, id := range c.Skills() {
		skill := c.catalog.Skills[id]
		sheet.Skills[i] = SkillView{Name: id, Breath: skill.Breath, Summary: skill.Summary}
	}
	for _, t := range c.Worn {
		shown := NewThingView(c.Item(t), t)
		shown.Worn = true
		sheet.Gear = append(sheet.Gear, shown)
	}
	for _, t := range c.Pack {
		sheet.Gear = append(sheet.Gear, NewThingView(c.Item(t), t))
	}
	Disambiguate(sheet.Gear, c.catalog.ItemKeywords)
	return sheet
}

// DescribeEffects lists the effects in a phrase. It returns "" if there are none.
func (c HeroEffects) DescribeEffects() string {
	var parts []string
	if c.DoubleNext {
		parts = append(parts, "next attack doubled")
	}
	if c.Poison > 0 {
		parts = append(parts, "poison "+strconv.Itoa(c.Poison))
	}
	if c.Ward > 0 {
		parts = append(parts, "ward "+strconv.Itoa(c.Ward))
	}
	if c.Might > 0 {
		parts = append(parts, "attacks +"+strconv.Itoa(c.Might))
	}
	return strings.Join(parts, ", ")
}
