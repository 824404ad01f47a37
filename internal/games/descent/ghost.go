package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

const (
	ghostKind   = "ghost"
	ghostGrowth = 25 // percent, with each floor
)

// A ghost is a hero who died in another run, which this one was told of when it began.
type ghost struct {
	Hero  game.HeroID `json:"hero"`
	Name  string      `json:"name"`
	Floor int         `json:"floor"`
	Item  string      `json:"item"`
}

func ghostsOf(fallen []game.Run) (ghosts []ghost) {
	for _, run := range fallen {
		if catalog.Items[run.Keepsake] != nil {
			ghosts = append(ghosts, ghost{run.Hero, run.Name, run.Floor, run.Keepsake})
		}
	}
	return ghosts
}

// keepsake is the dearest thing that a hero had.
func keepsake(h *game.Hero) string {
	best := new(content.Item)
	for _, t := range slices.Concat(h.Worn, h.Pack) {
		if item := h.Item(t); item.Price > best.Price {
			best = item
		}
	}
	return best.ID
}

// haunt may put one of this floor's ghosts in an empty room. It rolls last, so a seed's floor is otherwise the same.
func (d *rules) haunt(s *site, dice *game.Dice) {
	here := slices.DeleteFunc(slices.Clone(d.Ghosts), func(g ghost) bool { return g.Floor != d.Floor })
	if i := dice.Roll(0, len(here)); i < len(here) {
		s.Pack = []string{ghostKind}
		s.Ghost = &here[i]
		s.Item = here[i].Item
	}
}

// spareOwnGhost keeps a hero from handing an item down to themselves.
func (d *rules) spareOwnGhost(h *game.Hero) {
	d.Ghosts = slices.DeleteFunc(d.Ghosts, func(g ghost) bool { return g.Hero == h.ID })
	for i, s := range d.Sites {
		if s.Ghost != nil && s.Ghost.Hero == h.ID && s.sleeps() {
			d.Sites[i] = site{}
		}
	}
}
