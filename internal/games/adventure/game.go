// Package adventure plays the worlds that builders write in rooms files. Heroes share the rooms and monsters, but each
// has their own objects. The server knows the package only through [Game], which package games registers.
package adventure

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// Kind is the kind of every adventure's zone.
const Kind game.Kind = "adventure"

// Game declares adventures to the server.
var Game = &game.Game{
	Title:   "adventures",
	Kinds:   map[game.Kind]game.Policy{Kind: {Hold: game.UsualHold, Portable: true, Restarts: true, SkipsWeeklyBoard: true}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(spec game.Spec) string { return spec.Title },
	Verbs:   verbs(),
	World:   startOf,
	Help: game.Help{
		Topics: topics,
		Tips:   tips,
		Instead: map[string]string{
			"attack": "Here you fight by walking in on a monster.",
		},
	},
	Wording: game.Wording{UnknownWord: noWay, Epitaph: theEnd},
	Leaving: game.Leaving{Stake: stake},
}

// minRoomsAtStake is how many rooms a hero must have explored before they are asked to confirm that they want to leave.
const minRoomsAtStake = 10

// stake names what a hero would lose by leaving, besides gold.
func stake(s game.InputState) string {
	switch {
	case s.Items > 0:
		return fmt.Sprintf("the %s you have picked up in %s", text.Count(s.Items, "object", "objects"), s.Spec)
	case s.Progress >= minRoomsAtStake:
		return fmt.Sprintf("the %d rooms you have explored in %s", s.Progress, s.Spec)
	}
	return ""
}

// startOf returns a world's entry in the list that play shows. Every world that is not a realm is an adventure.
func startOf(world *content.Layout) (start game.Start, plays bool) {
	about := fmt.Sprintf("%s, an adventure of %s", world.Title, text.Count(len(world.Rooms), "room", "rooms"))
	start = game.Start{Name: world.Name, Title: world.Title, About: about, Spec: game.Spec{Kind: Kind, World: world.Name}}
	return start, world.Realm == nil
}
