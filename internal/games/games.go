// Package games lists the games that a server offers. Importing it registers them all. Shared code uses the names here,
// so that it need not import any one game.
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

// The games are offered to players in this order.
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

// These zones have a special role in every server.
var (
	// Lobby is where heroes wait between runs.
	Lobby = game.Spec{Kind: camp.Kind}
	// Default is where a new player starts.
	Default = game.Spec{Kind: catacomb.Shared}
)

// DefaultName is the word that follows play to enter the Default zone.
const DefaultName = "catacomb"

// MinSize and MaxSize limit the size that an operator may give the Default zone.
const (
	MinSize = grid.MinSize
	MaxSize = grid.MaxSize
)

// Visited returns the Spec of a realm or a draft, given the name of its world.
func Visited(world string) game.Spec { return realm.SpecOf(world) }
