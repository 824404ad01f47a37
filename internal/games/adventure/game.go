// Package adventure plays the worlds that builders write in rooms files.
package adventure

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/text"
)

// Kind is that of every adventure.
const Kind game.Kind = "adventure"

// Game is adventures.
var Game = &game.Game{
	Title:   "adventures",
	Kinds:   map[game.Kind]game.Policy{Kind: {Hold: game.UsualHold, Portable: true, Restarts: true, OffWeek: true}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(spec game.Spec) string { return spec.Title },
	Verbs:   verbs(),
	World: func(world *content.Layout) (game.Start, bool) {
		about := fmt.Sprintf("%s, an adventure of %s", world.Title, text.Count(len(world.Rooms), "room", "rooms"))
		return game.Start{Name: world.Name, About: about, Spec: game.Spec{Kind: Kind, World: world.Name}}, world.Realm == nil
	},
	Help: game.Help{
		Topics: []game.Topic{{Name: "adventure", Text: `An adventure is a world of written rooms; play lists them. Moving costs nothing.
The Exits line lists the ordinary ways out, but any word may be one, so read closely and try things.
Some ways open only if you carry an object: take, drop, examine and inventory handle those.
You share the rooms and the talk, but objects are your own. restart begins again.`}},
		Tips: []game.Tip{combat.JoinFights, {
			Bit: 5, Words: "Type take and the name in brackets. Some ways open only for what you carry.",
			Due: func(e event.Event, _ game.InputState) bool {
				_, ok := e.(ObjectsHere)
				return ok
			},
		}},
		Instead: map[string]string{
			"attack": "Here you fight by walking in on a monster.",
		},
	},
	Wording: game.Wording{UnknownWord: noWay, Epitaph: theEnd},
	Leaving: game.Leaving{Stake: stake},
}

// effortRooms is how many rooms it takes for an adventure to be worth a question.
const effortRooms = 10

func stake(s game.InputState) string {
	switch {
	case s.Items > 0:
		return fmt.Sprintf("the %s you have picked up in %s", text.Count(s.Items, "object", "objects"), s.Spec)
	case s.Progress >= effortRooms:
		return fmt.Sprintf("the %d rooms you have explored in %s", s.Progress, s.Spec)
	}
	return ""
}
