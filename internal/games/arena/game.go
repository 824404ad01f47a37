// Package arena is a game of fights with no rooms to explore. The server knows it only through [Game], which package
// games registers.
package arena

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// Kind is the kind of the arena's zones.
const Kind game.Kind = "arena"

// The arena has two modes. Standard is one battle that is fought in turns. Survival is round after round, each against a
// new group of enemies.
const (
	Standard = "standard"
	Survival = "survival"
)

const (
	// bonus is the difficulty that starts with the roll of a die.
	bonus = "bonus"
	// minBonusRounds is how many rounds a hero must survive before leaving or retiring, or the roll counts as abandoned.
	minBonusRounds = 5
)

// Game declares the arena to the server.
var Game = &game.Game{
	Title:   "the arena",
	Kinds:   map[game.Kind]game.Policy{Kind: {Hold: game.UsualHold, Admission: game.Invited}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    zoneName,
	Verbs:   verbs(),
	Starts:  []game.Start{{Name: "arena", Args: "[MODE]", About: "one battle, or round after round of enemies", Choose: chooseMode}},
	Help:    game.Help{Topics: topics},
	Wording: game.Wording{UnknownWord: "That means nothing in the arena. Type help arena for the choices.", TellsHealthLeft: true},
	Leaving: game.Leaving{Stake: stake, QuitVerb: verbOnQuit},
	Scoring: game.Scoring{Boards: boards(), Rank: rank, Describe: describeRun, Headline: boast},
	Contest: &game.Contest{Spec: contestSpec, Name: zoneName, Unit: "rounds"},
}

func zoneName(spec game.Spec) string { return "the arena (" + modeName(spec) + ")" }

func modeName(spec game.Spec) string {
	if spec.Mode == Survival {
		return spec.Difficulty + " survival"
	}
	return "standard battle"
}

// chooseMode takes a mode and a difficulty from args, and asks for whatever is missing.
func chooseMode(args string, ask func(game.SetupQuestion) error) (game.Spec, error) {
	spec := game.Spec{Kind: Kind}
	mode, difficulty := text.CutWord(args)
	if mode != Standard && slices.Contains(difficulties, mode) {
		// A difficulty alone means Survival.
		difficulty = mode
		mode = Survival
	}
	err := ask(choiceQuestion(&spec.Mode, "mode", []string{Standard, Survival}, 0, mode))
	if spec.Mode == Survival {
		err = ask(choiceQuestion(&spec.Difficulty, "difficulty", difficulties, 1, difficulty))
	}
	return spec, err
}

// contestSpec makes the Spec of a scheduled event, from the difficulty that an admin has typed, if any.
func contestSpec(args string) (game.Spec, error) {
	difficulty := cmp.Or(strings.TrimSpace(strings.TrimPrefix(args, Survival)), Standard)
	if !slices.Contains(difficulties, difficulty) {
		return game.Spec{}, fmt.Errorf("an event in the arena is Survival, and its difficulty is %s", text.List(difficulties, "or"))
	}
	return game.Spec{Kind: Kind, Mode: Survival, Difficulty: difficulty}, nil
}

// choiceQuestion returns a question that stores its answer in chosen. A player may answer with a choice's name or its
// number, and the numbers start at first.
func choiceQuestion(chosen *string, what string, choices []string, first int, given string) game.SetupQuestion {
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = strconv.Itoa(first+i) + " " + text.Capitalize(choice)
	}
	return game.SetupQuestion{
		Prompt:  "Which " + what + " do you choose (" + strings.Join(labels, ", ") + ")?",
		Wrong:   "That is not a " + what + ". The choices are " + text.List(labels, "and") + ".",
		Choices: event.Choices(choices...),
		Given:   given,
		Accept: func(answer string) bool {
			for i, choice := range choices {
				if answer == choice || answer == strconv.Itoa(first+i) || answer == strings.ToLower(labels[i]) {
					*chosen = choice
				}
			}
			return *chosen != ""
		},
	}
}

// stake names what a hero would lose by leaving, besides gold.
func stake(s game.InputState) string {
	if s.Progress == 0 {
		return ""
	}
	return "your run of " + text.Count(s.Progress, "round", "rounds")
}

// verbOnQuit returns the verb that is run for a hero who quits. A battle is fought to its end. A guest in Survival
// retires, because a guest cannot come back for their gold.
func verbOnQuit(s game.InputState, registered bool) string {
	switch {
	case s.Busy:
		return ""
	case s.TurnBased:
		return "auto"
	case s.Spec.Mode == Survival && !registered:
		return "retire"
	}
	return ""
}
