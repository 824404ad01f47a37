// Package arena is fights with no rooms: one battle taken in turns, or round after round.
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

// Kind is the arena's.
const Kind game.Kind = "arena"

// The modes.
const (
	Standard = "standard"
	Survival = "survival"
)

// bonus is the difficulty that starts with a roll. To leave or retire before playedOut rounds abandons it.
const bonus, playedOut = "bonus", 5

// Game is the arena.
var Game = &game.Game{
	Title:   "the arena",
	Kinds:   map[game.Kind]game.Policy{Kind: {Hold: game.UsualHold, Admission: game.Invited}},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    func(spec game.Spec) string { return "the arena (" + contestName(spec) + ")" },
	Verbs:   verbs(),
	Starts:  []game.Start{{Name: "arena", Args: "[MODE]", About: "one battle, or round after round of enemies", Choose: choose}},
	Help: game.Help{
		Topics: []game.Topic{{Name: "arena", Text: `Standard is one battle against three enemies: attack 2 strikes the second, and then each strikes back.
Survival is up to 100 rounds, each against a new group: next fights one, and retire banks your purse. Death loses it.
auto fights on for you, until you type stop. To bring friends, invite NAME before the first blow.
play arena survival hard skips the questions.`}},
	},
	Wording: game.Wording{UnknownWord: "That means nothing in the arena. Type help arena for the choices.", TellsHealthLeft: true},
	Leaving: game.Leaving{Stake: stake, Parting: parting},
	Scoring: game.Scoring{Boards: boards(), Rank: rank, Tell: tell, Boast: boast},
	Contest: &game.Contest{
		Spec: eventOf,
		Name: func(spec game.Spec) string { return "the arena (" + contestName(spec) + ")" },
		Unit: "rounds",
	},
}

func contestName(spec game.Spec) string {
	if spec.Mode == Survival {
		return spec.Difficulty + " survival"
	}
	return "standard battle"
}

// choose takes a mode and a difficulty from args, and asks for what is missing.
func choose(args string, ask func(game.SetupQuestion) error) (game.Spec, error) {
	spec := game.Spec{Kind: Kind}
	mode, difficulty := text.CutWord(args)
	if mode != Standard && slices.Contains(difficulties, mode) {
		mode, difficulty = Survival, mode
	}
	err := ask(pick(&spec.Mode, "mode", []string{Standard, Survival}, 0, mode))
	if spec.Mode == Survival {
		err = ask(pick(&spec.Difficulty, "difficulty", difficulties, 1, difficulty))
	}
	return spec, err
}

func eventOf(args string) (game.Spec, error) {
	difficulty := cmp.Or(strings.TrimSpace(strings.TrimPrefix(args, Survival)), Standard)
	if !slices.Contains(difficulties, difficulty) {
		return game.Spec{}, fmt.Errorf("an event in the arena is Survival, and its difficulty is %s", text.List(difficulties, "or"))
	}
	return game.Spec{Kind: Kind, Mode: Survival, Difficulty: difficulty}, nil
}

// pick asks for one of the choices, by its name or its number counted from first.
func pick(chosen *string, what string, choices []string, first int, given string) game.SetupQuestion {
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = strconv.Itoa(first+i) + " " + text.Capitalize(choice)
	}
	return game.SetupQuestion{
		Prompt:  "Which " + what + " do you choose (" + strings.Join(labels, ", ") + ")?",
		Wrong:   "That is not a " + what + ". The choices are " + text.List(labels, "and") + ".",
		Choices: event.Choices(choices...), Given: given,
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

func stake(s game.InputState) string {
	if s.Progress == 0 {
		return ""
	}
	return "your run of " + text.Count(s.Progress, "round", "rounds")
}

// parting has a battle fought to its end, and retires a guest, who cannot come back for their purse.
func parting(s game.InputState, lasting bool) string {
	switch {
	case s.Busy:
	case s.Turns:
		return "auto"
	case s.Spec.Mode == Survival && !lasting:
		return "retire"
	}
	return ""
}

func boardKey(difficulty string) string { return "arena " + difficulty }

func boards() (all []game.Board) {
	for _, difficulty := range difficulties {
		all = append(all, game.Board{Name: difficulty, Title: "Arena, " + difficulty, Unit: "rounds", Key: boardKey(difficulty)})
	}
	return all
}

func rank(run game.Run) []game.Score {
	if run.Spec.Mode != Survival {
		return nil
	}
	return []game.Score{{Key: boardKey(run.Spec.Difficulty), Points: run.Rounds, Rolled: run.Spec.Difficulty == bonus}}
}

func tell(run game.Run) string {
	if run.Spec.Mode == Survival {
		return fmt.Sprintf("%s after %s", run.Outcome, text.Count(run.Rounds, "round", "rounds"))
	}
	return fmt.Sprintf("%s after %s", run.Outcome, text.Count(run.Moves, "turn", "turns"))
}

func boast(run game.Run) string {
	if run.Spec.Mode != Survival {
		return ""
	}
	return fmt.Sprintf("%s survived %s in %s", run.Name, text.Count(run.Rounds, "round", "rounds"), run.Spec)
}
