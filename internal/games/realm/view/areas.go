package view

import (
	"fmt"
	"strconv"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/games/realm/state"
)

// Areas lists some of a realm's areas.
type Areas struct {
	Areas []AreaView `json:"areas"`

	lacksLevels bool
	words       *wording.Catalog
}

// NewAreas returns an empty list of areas.
func NewAreas(s *state.State) Areas {
	return Areas{lacksLevels: s.Catalog.Rules.Advancement == nil, words: s.Words}
}

// An AreaView is one line of an Areas event.
type AreaView struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Author string `json:"author,omitempty"`
	Levels [2]int `json:"levels,omitzero"`
	// Travel is the command that goes to the area.
	Travel string `json:"travel,omitempty"`
}

func (e Areas) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Areas) Blocks(event.View) []event.Block {
	rows := [][]event.Choice{event.Row(e.words.Text("areas_levels"), e.words.Text("areas_area"), e.words.Text("areas_by"))}
	travels := false
	for _, a := range e.Areas {
		rows = append(rows, []event.Choice{{Label: Levels(e.words, a.Levels)}, {Label: a.Title, Line: a.Travel}, {Label: a.Author}})
		travels = travels || a.Travel != ""
	}
	for i := 0; i < len(rows) && e.lacksLevels; i++ {
		rows[i] = rows[i][1:]
	}
	if travels {
		return []event.Block{event.Table(rows), event.Lines(e.words.Text("areas_travel"))}
	}
	return []event.Block{event.Table(rows)}
}

// Levels writes the range of levels that an area is meant for.
func Levels(words *wording.Catalog, levels [2]int) string {
	switch levels[0] {
	case 0:
		return words.Text("areas_any_level")
	case levels[1]:
		return strconv.Itoa(levels[0])
	}
	return fmt.Sprintf("%d-%d", levels[0], levels[1])
}
