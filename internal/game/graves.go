package game

import (
	"fmt"
	"slices"
)

// The shared catacomb shows at most MaxGraves, each for GraveLife.
const (
	MaxGraves      = 8
	GraveLife Tick = 24 * 60 * 60 * 1000
)

// A Grave marks where a hero fell in a shared catacomb, this one or an earlier.
type Grave struct {
	Hero   string `json:"hero"`
	Killer string `json:"killer,omitempty"`
	Room   RoomID `json:"room"`
	Gold   int    `json:"gold"`
	Dug    Tick   `json:"dug_ms"`
}

func (e Grave) Text(View) string {
	cause := "who died of exhaustion"
	if e.Killer != "" {
		cause = "slain by " + e.Killer
	}
	return fmt.Sprintf("A fresh grave: here lies %s, %s with %d gold in hand.", e.Hero, cause, e.Gold)
}

// Bury returns the graves, oldest first, with one for the run if it earned one.
func Bury(graves []Grave, run Run) []Grave {
	if run.Outcome != Died || run.Spec.Kind != Shared {
		return graves
	}
	kept := slices.Clone(graves[max(0, len(graves)+1-MaxGraves):])
	return append(kept, Grave{Hero: run.Name, Killer: run.Killer, Room: run.Room, Gold: run.Lost, Dug: run.Ended})
}

func (z *Zone) showGraves(h *Hero) {
	for _, grave := range z.Graves {
		if grave.Room == h.Room && z.now-grave.Dug < GraveLife {
			z.show(h, grave)
		}
	}
}
