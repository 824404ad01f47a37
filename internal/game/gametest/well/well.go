// Package well is the smallest game: a well with coins in it. It is on no
// server's list. Tests register it to show that a game needs nothing but its
// package, and it is the place to start a new one from.
package well

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

const kind game.Kind = "well"

// Game is the well.
var Game = &game.Game{
	Title:   "the well",
	Kinds:   map[game.Kind]game.Policy{kind: {Admission: game.Invited, Hold: game.UsualHold}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(game.Spec) string { return "the wishing well" },
	Verbs:   verbs,
	Starts:  []game.Start{{Name: "well", About: "fish for coins", Spec: game.Spec{Kind: kind}}},
}

var verbs = append([]game.Verb{
	{Name: "fish", Group: "Well", Help: "Hooks a coin.", When: game.AfterFight, Button: game.Labelled("Fish"), Run: fish},
	game.PlainLook,
	game.NoMap,
}, social.Verbs(nil)...)

type rules struct {
	game.Base
	Coins int `json:"coins"`
}

func (w *rules) Start(*game.Zone, []game.Run)           { w.Coins = 2 }
func (w *rules) Question(*game.Zone, *game.Hero) string { return "What now?" }

func (w *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.Show(h, game.Narration{Description: "Coins glint at the bottom of a well."})
	z.ShowCompany(h)
	z.Ask(h)
}

func (w *rules) Describe(_ *game.Zone, _ *game.Hero, s *game.Status) {
	s.Facts = []game.Fact{s.GoldFact(), game.Figure("Coins", w.Coins, event.Omen)}
}
