// Package camp is the lobby, where heroes rest and talk between runs. It is the smallest game: it has one room and no
// state of its own. The server knows it only through [Game], which package games registers.
package camp

import (
	"catacomb/internal/game"
)

// Kind is the kind of the camp's zones.
const Kind game.Kind = "camp"

// Game declares the camp to the server.
var Game = &game.Game{
	Title:   "the camp",
	Kinds:   map[game.Kind]game.Policy{Kind: {Lobby: true}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(game.Spec) string { return "the camp" },
	Verbs:   verbs(),
	Wording: game.Wording{UnknownWord: noWay},
}

const noWay = "There is nowhere to go from the camp. Type again or play for a game, or help."

// rules implements game.Rules. The embedded game.Base supplies every method that the camp does not write.
type rules struct{ game.Base }

func (rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.Show(h, Campfire{})
	z.ShowOtherHeroes(h)
	z.Ask(h)
}

func (rules) Question(*game.Zone, *game.Hero) string { return "What next (again, play, who, help)?" }

func (rules) Describe(_ *game.Zone, _ *game.Hero, s *game.Status) {
	s.Scene = "campfire"
	s.Safe = true
	s.FirstRoom = 0
}
