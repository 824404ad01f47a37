package catacomb

import (
	"slices"
	"strings"

	"catacomb/internal/game"
)

// A haul is the most gold that a name has banked from this catacomb in one run. It is by name, since a guest is a new hero at each login.
type haul struct {
	Name string `json:"name"`
	Gold int    `json:"gold"`
}

// maxHauls bounds a snapshot. Past it the hero who has been away longest is forgotten.
const maxHauls = 1000

// recount has a catacomb's gold count once for a hero, however long others keep it open.
func (c *rules) recount(run *game.Run) {
	if run.Gold == 0 {
		return
	}
	best := haul{Name: run.Name}
	if i := slices.IndexFunc(c.Hauls, func(earlier haul) bool { return strings.EqualFold(earlier.Name, run.Name) }); i >= 0 {
		best = c.Hauls[i]
		c.Hauls = slices.Delete(c.Hauls, i, i+1)
	}
	run.Recounted = min(run.Gold, best.Gold)
	best.Gold = max(run.Gold, best.Gold)
	c.Hauls = append(c.Hauls[max(0, len(c.Hauls)+1-maxHauls):], best)
}
