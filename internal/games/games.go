// Package games is the one list of games. Importing it puts them on offer.
package games

import (
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/games/adventure"
	"catacomb/internal/games/arena"
	"catacomb/internal/games/camp"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/games/descent"
	"catacomb/internal/games/realm"
)

func init() {
	game.Register(
		camp.Game,
		catacomb.Game,
		adventure.Game,
		arena.Game,
		descent.Game,
		realm.Game,
	)
}

// The parts that games play in a server.
var (
	Lobby   = game.Spec{Kind: camp.Kind}       // where heroes are between runs
	Default = game.Spec{Kind: catacomb.Shared} // where a newcomer starts
)

// The sizes that an operator may give the Default.
const (
	MinSize = grid.MinSize
	MaxSize = grid.MaxSize
)

// Visited returns the zone of a realm or of a draft, by the name of its world.
func Visited(world string) game.Spec { return realm.SpecOf(world) }
