package games

import (
	"slices"
	"strings"

	"catacomb/internal/game"
)

// An Offer names the built-in games and worlds that a host has chosen, by the word that follows play. A nil Offer has them all.
type Offer []string

// Names returns the name of each built-in game that needs no world.
func Names() (names []string) {
	for _, g := range game.All() {
		for _, start := range g.Starts {
			names = append(names, firstWord(start.Name))
		}
	}
	return slices.Compact(names)
}

func firstWord(name string) string {
	word, _, _ := strings.Cut(name, " ")
	return word
}

// Has reports whether a built-in game or world is offered. A name such as "descent daily" goes with its first word.
func (o Offer) Has(name string) bool { return o == nil || slices.Contains(o, firstWord(name)) }

// Games returns the games that can be played in some way. Those that play a host's worlds always can.
func (o Offer) Games() []*game.Game {
	if o == nil {
		return game.All()
	}
	return slices.DeleteFunc(slices.Clone(game.All()), func(g *game.Game) bool {
		return len(g.Starts) > 0 && !slices.ContainsFunc(g.Starts, func(start game.Start) bool { return o.Has(start.Name) })
	})
}
