// Package catacomb is a grid of rooms with monsters, gold and one way out:
// shared with strangers, private, or the same for everyone each day.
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

// The kinds of catacomb.
const (
	Shared  game.Kind = "catacomb"
	Private game.Kind = "private"
	Daily   game.Kind = "daily"
)

const dailySize = 7

// Game is the catacomb.
var Game = &game.Game{
	Title: "the catacomb",
	Kinds: map[game.Kind]game.Policy{
		Shared:  {Hold: 15 * game.Minute, Resident: true, Reseeds: true, KeepsFallen: true, TellsSeed: true},
		Private: {Hold: game.UsualHold, Admission: game.Invited, TellsSeed: true},
		Daily:   {Hold: game.UsualHold, Admission: game.Nobody},
	},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    name,
	Verbs:   verbs(),
	Reseed:  reseed,
	Rooms:   func(spec game.Spec) *content.Layout { return grid.Layout(spec.Size) },
	Starts: []game.Start{
		{Name: "catacomb", About: "the shared catacomb, with whoever is there", Spec: game.Spec{Kind: Shared}, Online: true},
		{Name: "private", Args: "[SIZE]", About: "a catacomb for you and those you invite", Choose: chooseSize},
		{
			Name: "daily", About: "today's catacomb, the same for all, with one ranked try",
			Spec: game.Spec{Kind: Daily, Size: dailySize}, Online: true, Daily: true,
		},
	},
	StepCost: moveCost,
	Help: game.Help{
		Topics: topics,
		Tips:   lessons,
		Goal:   "Find gold, and get out alive by the south-east corner.",
		Instead: map[string]string{
			"attack":    "Here you fight by walking in on a monster.",
			"inventory": "Here you carry only gold, which score shows.",
			"take":      "Here you pick up gold as you find it.",
		},
	},
	Wording: game.Wording{Noun: "catacomb", UnknownWord: grid.NoWay, Epitaph: "You have died in the catacomb"},
	Scoring: game.Scoring{Boards: boards(), Rank: rank, Boast: boast, Card: card},
	Contest: &game.Contest{
		Spec: eventOf,
		Name: func(spec game.Spec) string { return fmt.Sprintf("a %dx%d catacomb", spec.Size, spec.Size) },
		Unit: "gold",
	},
}

func name(spec game.Spec) string {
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

func chooseSize(given string, ask func(game.SetupQuestion) error) (game.Spec, error) {
	spec := game.Spec{Kind: Private}
	query := game.SetupQuestion{
		Prompt: "How wide of a catacomb do you want to face (5-10)?", Wrong: "That is not a valid catacomb size!", Given: given,
		Accept: func(answer string) bool {
			spec.Size, _ = strconv.Atoi(answer)
			return grid.Layout(spec.Size) != nil
		},
	}
	for size := grid.MinSize; size <= grid.MaxSize; size++ {
		query.Choices = append(query.Choices, event.Choices(strconv.Itoa(size))...)
	}
	err := ask(query)
	return spec, err
}

func eventOf(args string) (game.Spec, error) {
	size, _ := strconv.Atoi(cmp.Or(args, strconv.Itoa(dailySize)))
	if grid.Layout(size) == nil {
		return game.Spec{}, fmt.Errorf("a catacomb's size is from %d to %d, not %s", grid.MinSize, grid.MaxSize, args)
	}
	return game.Spec{Kind: Daily, Size: size}, nil
}
