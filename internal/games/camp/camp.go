// Package camp is where heroes rest and talk between runs.
package camp

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// Kind is the camp's.
const Kind game.Kind = "camp"

// Game is the camp.
var Game = &game.Game{
	Title:   "the camp",
	Kinds:   map[game.Kind]game.Policy{Kind: {Lobby: true}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(game.Spec) string { return "the camp" },
	Verbs:   verbs,
	Wording: game.Wording{UnknownWord: noWay},
}

const noWay = "There is nowhere to go from the camp. Type again or play for a game, or help."

var verbs = slices.Concat(
	game.MoveVerbs("From the camp it leads nowhere.", func(z *game.Zone, h *game.Hero, _ string) { z.Refuse(h, noWay) }),
	[]game.Verb{game.PlainLook, game.NoMap},
	social.Verbs(nil),
)

func init() { event.Register[Campfire](event.Type{Name: "camp"}) }

type rules struct{ game.Base }

func (rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.Show(h, Campfire{})
	z.ShowCompany(h)
	z.Ask(h)
}

func (rules) Question(*game.Zone, *game.Hero) string { return "What next (again, play, who, help)?" }

func (rules) Describe(_ *game.Zone, _ *game.Hero, s *game.Status) {
	s.Scene = "campfire"
	s.Safe = true
	s.FirstRoom = 0
}

// Campfire describes the camp.
type Campfire struct{}

func (Campfire) Text(event.View) string {
	return "You rest at the camp, where a fire burns low beside the catacomb's mouth.\n" +
		"Type again for another run, play to see the games, or say something."
}
