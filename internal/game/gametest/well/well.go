// Package well is the smallest complete game. Heroes fish coins out of a well, and the last coin wins it for everyone.
//
// To start a new game, copy this folder into internal/games and add its Game to the list there. It has these files:
//
//	well.go            declares the game, its verbs and its rules
//	fish.go            carries out one verb
//	events.go          has what the game tells its players
//	testdata/fish.txt  is a script with its expected output, which well_test.go plays
//
// No server offers this game. Tests register it, to show that a game needs no code outside its own package.
package well

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// kind is stored with every saved zone and run of this game, so it must never change.
const kind game.Kind = "well"

const startingCoins = 2

// Game declares the well to the server.
var Game = &game.Game{
	Title: "the well",
	Kinds: map[game.Kind]game.Policy{
		// Each zone is private to its owner and the friends whom they invite.
		kind: {Admission: game.Invited, Hold: game.UsualHold},
	},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(game.Spec) string { return "the wishing well" },
	// The verbs for talk and groups are shared by all games. The well has no need to hear what heroes say, so it passes nil.
	Verbs: append(verbs, social.Verbs(nil)...),
	// This entry lets a player type "play well".
	Starts: []game.Start{{Name: "well", About: "fish for coins", Spec: game.Spec{Kind: kind}}},
}

// verbs lists the game's commands. Help, Tab completion and buttons are all made from this table.
var verbs = []game.Verb{
	{
		Name:   "fish",
		Group:  "Well",
		Help:   "Hooks a coin.",
		When:   game.AfterFight, // The verb is a move, so it waits behind any moves that were typed before it.
		Button: game.Labelled("Fish"),
		Run:    fish,
	},
	game.PlainLook,
	game.NoMap,
}

// rules is the state of one well, and implements game.Rules. Its exported fields are saved with the zone.
type rules struct {
	// Base supplies every method that the well does not write itself.
	game.Base

	// Coins counts the coins that are still in the well.
	Coins int `json:"coins"`
}

// Start fills a new well. It is not called for a zone that is restored from a snapshot.
func (r *rules) Start(*game.Zone, []game.Run) {
	r.Coins = startingCoins
}

// ShowTurn describes the room, when a hero enters or looks.
func (r *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.Show(h, game.Narration{Description: "Coins glint at the bottom of a well."})
	z.ShowOtherHeroes(h)
	z.Ask(h)
}

// Question returns the prompt that Zone.Ask shows.
func (r *rules) Question(*game.Zone, *game.Hero) string {
	return "What now?"
}

// Describe chooses the figures that a client shows in the hero's panel.
func (r *rules) Describe(_ *game.Zone, _ *game.Hero, status *game.Status) {
	status.Facts = []game.Fact{status.GoldFact(), game.Figure("Coins", r.Coins, event.Omen)}
}
