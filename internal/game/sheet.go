package game

import (
	"cmp"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A Sheet is a hero's Character, as their player is shown it.
type Sheet struct {
	Calling    string       `json:"calling"`
	Level      int          `json:"level"`
	Force      int          `json:"force"` // percent more, of every attack
	Breath     int          `json:"breath"`
	MaxBreath  int          `json:"max_breath"`
	GuardCost  int          `json:"guard_cost"`
	Skills     []SkillShown `json:"skills"`
	Gear       []ItemShown  `json:"gear"`
	Experience int          `json:"experience,omitempty"` // in a realm, as are the totals at which levels come
	LastLevel  int          `json:"last_level,omitempty"`
	NextLevel  int          `json:"next_level,omitempty"`
	PackSize   int          `json:"pack_size"`
	Condition
}

// A SkillShown is one that a hero has. Its Name is its verb.
type SkillShown struct {
	Name   string `json:"name"`
	Breath int    `json:"breath"`
	Does   string `json:"does"`
}

// An ItemShown is a thing that a hero has, or could.
type ItemShown struct {
	ID      string         `json:"id"`
	Ref     string         `json:"ref,omitempty"` // In a realm, commands can name this very one by it.
	Name    string         `json:"name"`
	Does    string         `json:"does"`
	Slot    content.Slot   `json:"slot,omitempty"`
	Worn    bool           `json:"worn,omitempty"`
	Bound   bool           `json:"bound,omitempty"`
	Count   int            `json:"count,omitempty"` // if it stands for several alike
	Price   int            `json:"price,omitempty"` // if it must be bought
	Actions []event.Choice `json:"actions,omitempty"`
}

// ShowItem returns an item with no actions yet.
func ShowItem(item *content.Item) ItemShown {
	return ItemShown{ID: item.ID, Name: content.Bare(item.Name), Does: item.Does, Slot: item.Slot}
}

// ShowThing is ShowItem for one copy.
func ShowThing(item *content.Item, t Thing) ItemShown {
	shown := ShowItem(item)
	shown.Ref = t.ID.Ref()
	shown.Bound = t.Bound
	if t.Spent > 0 {
		shown.Does += ", and " + strconv.Itoa(max(1, item.Charges-t.Spent)) + " left"
	}
	return shown
}

// Line is the item in a list.
func (i *ItemShown) Line() string {
	line := text.Capitalize(i.Name)
	if i.Count > 1 {
		line += " (" + strconv.Itoa(i.Count) + ")"
	}
	if i.Bound {
		line += ", bound to you"
	}
	if i.Does != "" {
		line += ": " + i.Does
	}
	return line + "."
}

// Noun returns what a button sends to mean this item.
func (i *ItemShown) Noun() string { return cmp.Or(i.Ref, i.Name) }

// SizeOfItems estimates the bytes of the items' lines.
func SizeOfItems(items []ItemShown) (size int) {
	for i := range items {
		size += event.LineSize + len(items[i].Name) + len(items[i].Does)
	}
	return size
}

// Offer adds an action, by the name of its verb.
func (i *ItemShown) Offer(label, verb string) {
	i.Actions = append(i.Actions, event.Choice{Label: label, Line: verb + " " + i.Noun()})
}

// Sheet returns the hero's, with no actions yet.
func (c *Character) Sheet() *Sheet {
	sheet := &Sheet{
		Calling: c.Calling, Level: c.Level, Force: c.force, Breath: c.Breath, MaxBreath: c.maxBreath, PackSize: c.catalog.PackSize, Condition: c.Condition,
		Gear: make([]ItemShown, 0, len(c.Worn)+len(c.Pack)), GuardCost: c.GuardCost(), Skills: make([]SkillShown, len(c.Skills())),
	}
	for i, id := range c.Skills() {
		skill := c.catalog.Skills[id]
		sheet.Skills[i] = SkillShown{id, skill.Breath, skill.Does}
	}
	for _, t := range c.Worn {
		shown := ShowThing(c.Item(t), t)
		shown.Worn = true
		sheet.Gear = append(sheet.Gear, shown)
	}
	for _, t := range c.Pack {
		sheet.Gear = append(sheet.Gear, ShowThing(c.Item(t), t))
	}
	TellApart(sheet.Gear, c.catalog.ItemKeywords)
	return sheet
}

// Words tells a condition, or nothing if all is as usual.
func (c Condition) Words() string {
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
