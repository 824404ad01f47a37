// Package catacomb is the game in which a new player starts: a square grid of rooms with monsters, gold and one exit.
// A catacomb is shared with strangers, or private, or the same for everyone on one day.
//
// This is the best game to read first. The server knows it only through [Game], which package games registers.
//
//   - game.go declares the game to the server.
//   - verbs.go lists the commands.
//   - catacomb.go has the rules, from entering to escaping.
//   - events.go has what players are told, beyond the events that all games share.
//
// The files in testdata are transcripts of play, which the tests run.
package catacomb

import (
	"cmp"
	"fmt"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// A catacomb is one of these kinds.
const (
	// Shared catacombs put strangers together.
	Shared game.Kind = "catacomb"
	// Private catacombs admit only the heroes whom the owner invites.
	Private game.Kind = "private"
	// Daily catacombs are played alone, on a seed that is the same for everyone that day.
	Daily game.Kind = "daily"
)

// dailySize is the width of the daily catacomb, in rooms.
const dailySize = 7

// Game declares the catacomb to the server.
var Game = &game.Game{
	Title: "the catacomb",
	Kinds: map[game.Kind]game.Policy{
		Shared:  {Hold: 15 * game.Minute, StaysLoaded: true, Reseeds: true, KeepsFallen: true, TellsSeed: true},
		Private: {Hold: game.UsualHold, Admission: game.Invited, TellsSeed: true},
		Daily:   {Hold: game.UsualHold, Admission: game.Nobody},
	},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    zoneName,
	Verbs:   verbs(),
	Reseed:  reseed,
	Rooms:   func(spec game.Spec) *content.Layout { return grid.Layout(spec.Size) },
	Starts: []game.Start{
		{
			Name:   "catacomb",
			About:  "the shared catacomb, with whoever is there",
			Spec:   game.Spec{Kind: Shared},
			Online: true,
		},
		{
			Name:   "private",
			Args:   "[SIZE]",
			About:  "a catacomb for you and those you invite",
			Choose: chooseSize,
		},
		{
			Name:   "daily",
			About:  "today's catacomb, the same for all, with one ranked try",
			Spec:   game.Spec{Kind: Daily, Size: dailySize},
			Online: true,
			Daily:  true,
		},
	},
	StepCost: moveCost,
	Help: game.Help{
		Topics: topics,
		Tips:   tips,
		Goal:   "Find gold, and get out alive by the south-east corner.",
		Instead: map[string]string{
			"attack":    "Here you fight by walking in on a monster.",
			"inventory": "Here you carry only gold, which score shows.",
			"take":      "Here you pick up gold as you find it.",
		},
	},
	Wording: game.Wording{Noun: "catacomb", UnknownWord: grid.NoWay, Epitaph: "You have died in the catacomb"},
	Scoring: game.Scoring{Boards: boards(), Rank: rank, Headline: boast, Card: shareCard},
	Contest: &game.Contest{Spec: contestSpec, Name: contestName, Unit: "gold"},
}

func zoneName(spec game.Spec) string {
	switch {
	case spec.Kind == Shared:
		return "the shared catacomb"
	case spec.Kind == Private:
		return fmt.Sprintf("a private %dx%d catacomb", spec.Size, spec.Size)
	case spec.Practice:
		return "the daily catacomb (practice)"
	}
	return "the daily catacomb"
}

// chooseSize makes the Spec of a private catacomb. It asks for the size, unless the player has already given a valid
// one.
func chooseSize(given string, ask func(game.SetupQuestion) error) (game.Spec, error) {
	spec := game.Spec{Kind: Private}
	question := game.SetupQuestion{
		Prompt: "How wide of a catacomb do you want to face (5-10)?",
		Wrong:  "That is not a valid catacomb size!",
		Given:  given,
		Accept: func(answer string) bool {
			// An answer that is not a number gives a size that has no layout.
			spec.Size, _ = strconv.Atoi(answer)
			return grid.Layout(spec.Size) != nil
		},
	}
	for size := grid.MinSize; size <= grid.MaxSize; size++ {
		question.Choices = append(question.Choices, event.Choices(strconv.Itoa(size))...)
	}
	err := ask(question)
	return spec, err
}

// contestSpec makes the Spec of a scheduled event, from the size that an admin has typed, if any.
func contestSpec(args string) (game.Spec, error) {
	size, _ := strconv.Atoi(cmp.Or(args, strconv.Itoa(dailySize)))
	if grid.Layout(size) == nil {
		return game.Spec{}, fmt.Errorf("a catacomb's size is from %d to %d, not %s", grid.MinSize, grid.MaxSize, args)
	}
	return game.Spec{Kind: Daily, Size: size}, nil
}

func contestName(spec game.Spec) string {
	return fmt.Sprintf("a %dx%d catacomb", spec.Size, spec.Size)
}
