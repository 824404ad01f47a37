package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

const (
	ghostKind = "ghost"
	// ghostGrowth is how much stronger a ghost is for each floor below the first, in percent.
	ghostGrowth = 25
)

// A ghost is a hero who died in an earlier Descent. A zone is given its ghosts when it starts.
type ghost struct {
	Hero  game.HeroID `json:"hero"`
	Name  string      `json:"name"`
	Floor int         `json:"floor"`
	Item  string      `json:"item"`
}

func ghostsOf(fallen []game.Run) (ghosts []ghost) {
	for _, run := range fallen {
		if catalog.Items[run.Keepsake] != nil {
			ghosts = append(ghosts, ghost{Hero: run.Hero, Name: run.Name, Floor: run.Floor, Item: run.Keepsake})
		}
	}
	return ghosts
}

// keepsake returns the ID of the most expensive item that a hero has. Their ghost will guard it.
func keepsake(h *game.Hero) string {
	best := new(content.Item)
	for _, t := range slices.Concat(h.Worn, h.Pack) {
		if item := h.Item(t); item.Price > best.Price {
			best = item
		}
	}
	return best.ID
}

// placeGhost may put one of this floor's ghosts in an empty room. It must roll last, so that the ghosts change nothing
// else about a seed's floor.
func (r *rules) placeGhost(s *roomState, dice *game.Dice) {
	here := slices.DeleteFunc(slices.Clone(r.Ghosts), func(g ghost) bool { return g.Floor != r.Floor })
	// The highest roll means that the floor has no ghost.
	i := dice.Roll(0, len(here))
	if i < len(here) {
		s.Pack = []string{ghostKind}
		s.Ghost = &here[i]
		s.Item = here[i].Item
	}
}

// removeOwnGhost takes a hero's own ghost out of the Descent, so that nobody can pass an item on to their next run.
func (r *rules) removeOwnGhost(h *game.Hero) {
	r.Ghosts = slices.DeleteFunc(r.Ghosts, func(g ghost) bool { return g.Hero == h.ID })
	for i, s := range r.Rooms {
		if s.Ghost != nil && s.Ghost.Hero == h.ID && s.hasUnspawnedPack() {
			r.Rooms[i] = roomState{}
		}
	}
}
