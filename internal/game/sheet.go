package game

import (
	"cmp"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A CharacterSheet is a hero's Character, as their player is shown it.
type CharacterSheet struct {
	Calling    string      `json:"calling"`
	Level      int         `json:"level"`
	Force      int         `json:"force"` // percent more, of every attack
	Breath     int         `json:"breath"`
	MaxBreath  int         `json:"max_breath"`
	GuardCost  int         `json:"guard_cost"`
	Skills     []SkillView `json:"skills"`
	Gear       []ItemView  `json:"gear"`
	Experience int         `json:"experience,omitempty"` // in a realm, as are the totals at which levels come
	LastLevel  int         `json:"last_level,omitempty"`
	NextLevel  int         `json:"next_level,omitempty"`
	PackSize   int         `json:"pack_size"`
	HeroEffects
}

// A SkillView is one that a hero has. Its Name is its verb.
type SkillView struct {
	Name    string `json:"name"`
	Breath  int    `json:"breath"`
	Summary string `json:"does"`
}

// An ItemView is a thing that a hero has, or could.
type ItemView struct {
	ID      string         `json:"id"`
	Ref     string         `json:"ref,omitempty"` // In a realm, commands can name this very one by it.
	Name    string         `json:"name"`
	Summary string         `json:"does"`
	Slot    content.Slot   `json:"slot,omitempty"`
	Worn    bool           `json:"worn,omitempty"`
	Bound   bool           `json:"bound,omitempty"`
	Count   int            `json:"count,omitempty"` // if it stands for several alike
	Price   int            `json:"price,omitempty"` // if it must be bought
	Actions []event.Choice `json:"actions,omitempty"`
}

// ShowItem returns an item with no actions yet.
func ShowItem(item *content.Item) ItemView {
	return ItemView{ID: item.ID, Name: content.WithoutArticle(item.Name), Summary: item.Summary, Slot: item.Slot}
}

// ShowThing is ShowItem for one copy.
func ShowThing(item *content.Item, t Thing) ItemView {
	shown := ShowItem(item)
	shown.Ref = t.ID.Ref()
	shown.Bound = t.Bound
	if t.Spent > 0 {
		shown.Summary += ", and " + strconv.Itoa(max(1, item.Charges-t.Spent)) + " left"
	}
	return shown
}

// Line is the item in a list.
func (i *ItemView) Line() string {
	line := text.Capitalize(i.Name)
	if i.Count > 1 {
		line += " (" + strconv.Itoa(i.Count) + ")"
	}
	if i.Bound {
		line += ", bound to you"
	}
	if i.Summary != "" {
		line += ": " + i.Summary
	}
	return line + "."
}

// Noun returns what a button sends to mean this item.
func (i *ItemView) Noun() string { return cmp.Or(i.Ref, i.Name) }

// SizeOfItems estimates the bytes of the items' lines.
func SizeOfItems(items []ItemView) (size int) {
	for i := range items {
		size += event.LineSize + len(items[i].Name) + len(items[i].Summary)
	}
	return size
}

// Offer adds an action, by the name of its verb.
func (i *ItemView) Offer(label, verb string) {
	i.Actions = append(i.Actions, event.Choice{Label: label, Line: verb + " " + i.Noun()})
}

// Sheet returns the hero's, with no actions yet.
func (c *Character) Sheet() *CharacterSheet {
	sheet := &CharacterSheet{
		Calling: c.Calling, Level: c.Level, Force: c.force, Breath: c.Breath, MaxBreath: c.maxBreath, PackSize: c.catalog.PackSize, HeroEffects: c.HeroEffects,
		Gear: make([]ItemView, 0, len(c.Worn)+len(c.Pack)), GuardCost: c.GuardCost(), Skills: make([]SkillView, len(c.Skills())),
	}
	for i, id := range c.Skills() {
		skill := c.catalog.Skills[id]
		sheet.Skills[i] = SkillView{id, skill.Breath, skill.Summary}
	}
	for _, t := range c.Worn {
		shown := ShowThing(c.Item(t), t)
		shown.Worn = true
		sheet.Gear = append(sheet.Gear, shown)
	}
	for _, t := range c.Pack {
		sheet.Gear = append(sheet.Gear, ShowThing(c.Item(t), t))
	}
	Disambiguate(sheet.Gear, c.catalog.ItemKeywords)
	return sheet
}

// Words tells a condition, or nothing if all is as usual.
func (c HeroEffects) Words() string {
	var parts []string
	if c.Edge {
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
