package view

import (
	"fmt"
	"strconv"

	"catacomb/internal/event"
)

// Areas lists some of a realm's areas.
type Areas struct {
	Areas []AreaView `json:"areas"`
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
	rows := [][]event.Choice{event.Row("Levels", "Area", "By")}
	travels := false
	for _, a := range e.Areas {
		rows = append(rows, []event.Choice{{Label: Levels(a.Levels)}, {Label: a.Title, Line: a.Travel}, {Label: a.Author}})
		travels = travels || a.Travel != ""
	}
	if travels {
		return []event.Block{event.Table(rows), event.Lines("Type travel and some of an area's name to go there.")}
	}
	return []event.Block{event.Table(rows)}
}

// Levels writes the range of levels that an area is meant for.
func Levels(levels [2]int) string {
	switch levels[0] {
	case 0:
		return "any"
	case levels[1]:
		return strconv.Itoa(levels[0])
	}
	return fmt.Sprintf("%d-%d", levels[0], levels[1])
}
