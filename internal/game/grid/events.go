package grid

import (
	"strconv"

	"catacomb/internal/event"
)

func init() {
	event.Register[Turn](event.Type{Name: "turn"})
	event.Register[Map](event.Type{Name: "map"})
}

// A Turn tells a hero where they stand and what they smell.
type Turn struct {
	Hero   string `json:"hero"`
	Row    int    `json:"row"`
	Col    int    `json:"col"`
	Health int    `json:"health"`
	// Smell counts the monsters nearby, and Of says what they smell of.
	Smell int    `json:"smell"`
	Of    string `json:"of,omitempty"`
}

func (e Turn) Text(v event.View) string { return event.JoinParts(e.Parts(v)) }

func (e Turn) Parts(event.View) (first, second event.Block) {
	of := "."
	if e.Of != "" {
		of = ": " + e.Of + "."
	}
	first = event.Heading(e.Hero + " at " + strconv.Itoa(e.Row) + "," + strconv.Itoa(e.Col) + " with " + strconv.Itoa(e.Health) + " health")
	return first, event.Lines("You smell " + strconv.Itoa(e.Smell) + " monsters nearby" + of)
}
