package gear

import (
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Inventory](event.Type{Name: "gear", Reach: event.Present, BuilderText: true})
}

// An Inventory tells a hero all that they have and can do.
type Inventory struct {
	game.CharacterSheet
	Gold int `json:"gold"`
	// Money is the game's word for gold. It is empty if the rules have no money.
	Money string `json:"money"`

	words *wording.Catalog
}

func (e Inventory) Size() int { return game.SizeOfItems(e.Gear) + event.LineSize*len(e.Skills) }

func (e Inventory) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Inventory) Blocks(event.View) (blocks []event.Block) {
	words := e.words
	lines := skillLines(words, e.Skills)
	var pack []string
	for _, item := range e.Gear {
		if line := "  " + item.Line(); item.Worn {
			lines = append(lines, line)
		} else {
			pack = append(pack, line)
		}
	}
	if e.DefaultHeroFields != nil && e.Force > 0 {
		lines = append(lines, "  "+words.Text("belongings_force", "percent", e.Force))
	}
	if heading := e.heading(); heading != "" {
		blocks = append(blocks, event.Heading(heading))
	}
	if lines != nil {
		blocks = append(blocks, event.Lines(strings.Join(lines, "\n")))
	}
	blocks = append(blocks, event.Heading(words.Text("belongings_count", "n", len(pack), "max", e.PackSize)))
	if pack != nil {
		blocks = append(blocks, event.Lines(strings.Join(pack, "\n")))
	}
	return blocks
}

// heading names the hero's calling, gauges and money. It is empty if the rules have none of those.
func (e Inventory) heading() string {
	words := e.words
	var has []string
	for _, gauge := range e.Gauges {
		has = append(has, words.Text("belongings_gauge", "n", gauge.Value, "max", gauge.Max, "value", gauge.Name))
	}
	if e.Money != "" {
		has = append(has, words.Text("belongings_money", "n", e.Gold))
	}
	switch {
	case e.Calling != "":
		return words.Text("belongings_calling", "calling", e.Calling, "vowel", StartsWithVowel(e.Calling), "has", words.And(has))
	case has != nil:
		return words.Text("belongings_no_calling", "has", words.And(has))
	}
	return ""
}

// StartsWithVowel lets a phrase choose between "a" and "an" for a calling, whose name has no article.
func StartsWithVowel(name string) bool { return strings.IndexAny(name, "aeiouAEIOU") == 0 }

func skillLines(words *wording.Catalog, skills []game.SkillView) (lines []string) {
	for _, skill := range skills {
		lines = append(lines, "  "+words.Text("listed_skill", "skill", skill.Name, "has_cost", skill.Cost != "", "summary", skill.Summary))
	}
	return lines
}

// Callings returns an event that describes each calling in a catalog, with its skills.
func Callings(catalog *content.Catalog) game.Listing {
	words := catalog.Rules.Words
	var lines []string
	for _, c := range catalog.CallingsByID() {
		lines = append(lines, words.Text("listed_calling", "calling", c.Name, "vowel", StartsWithVowel(c.Name), "about", c.About))
		for _, grant := range c.Learns {
			lines = append(lines, "  "+describeGrant(words, grant))
		}
	}
	return game.Listing{Lines: lines}
}

// describeGrant leaves out any cost that differs from one hero to another.
func describeGrant(words *wording.Catalog, grant ruleset.SkillGrant) string {
	skill := grant.Skill
	hasCost := skill.FixedCost != ""
	summary := skill.Summary(skill.FixedCost)
	if grant.Level > 1 {
		return words.Text("listed_later_skill", "level", grant.Level, "skill", skill.Name, "has_cost", hasCost, "summary", summary)
	}
	return words.Text("listed_skill", "skill", skill.Name, "has_cost", hasCost, "summary", summary)
}
