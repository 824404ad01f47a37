package gear

import (
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	event.Register[Inventory](event.Type{Name: "gear", Reach: event.Present, BuilderText: true})
}

// An Inventory tells a hero all that they have and can do.
type Inventory struct {
	game.CharacterSheet
	Gold int `json:"gold"`
	// Money is the game's word for gold.
	Money string `json:"money"`
}

func (e Inventory) Size() int { return game.SizeOfItems(e.Gear) + event.LineSize*len(e.Skills) }

func (e Inventory) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Inventory) Blocks(event.View) []event.Block {
	var worn, pack []string
	for _, item := range e.Gear {
		if line := "  " + item.Line(); item.Worn {
			worn = append(worn, line)
		} else {
			pack = append(pack, line)
		}
	}
	if e.Force > 0 {
		worn = append(worn, fmt.Sprintf("  Your attacks are %d%% stronger than at the start.", e.Force))
	}
	blocks := []event.Block{
		event.Heading(fmt.Sprintf("You are a %s, with %d of %d breath and %d %s.", e.Calling, e.Breath, e.MaxBreath, e.Gold, e.Money)),
		event.Lines(strings.Join(append(skillLines(e.Skills), worn...), "\n")),
		event.Heading(fmt.Sprintf("Your pack holds %d of %d things.", len(pack), e.PackSize)),
	}
	if pack != nil {
		blocks = append(blocks, event.Lines(strings.Join(pack, "\n")))
	}
	return blocks
}

func skillLines(skills []game.SkillView) (lines []string) {
	for _, skill := range skills {
		lines = append(lines, "  "+text.Capitalize(skill.Name)+", for "+skill.Summary+".")
	}
	return lines
}

// Callings returns an event that describes each calling in a catalog, with its skills.
func Callings(catalog *content.Catalog) event.Event {
	var lines []string
	for _, c := range catalog.AllCallings {
		lines = append(lines, "A "+c.ID+" "+c.About+".")
		for _, id := range c.Skills {
			lines = append(lines, "  "+text.Capitalize(id)+", for "+catalog.Skills[id].Summary+".")
		}
		for _, learnt := range c.Learns {
			summary := catalog.Skills[learnt.Skill].Summary
			lines = append(lines, fmt.Sprintf("  At level %d, %s, for %s.", learnt.Level, learnt.Skill, summary))
		}
	}
	return game.Listing{Lines: lines}
}
