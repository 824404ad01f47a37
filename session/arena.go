package session

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// chooseArena takes a mode and a difficulty from args, and asks for what is missing.
func (s *session) chooseArena(args string) (wire.Entry, error) {
	spec := game.Spec{Kind: game.Arena}
	givenMode, givenDifficulty := cutWord(args)
	if givenMode != string(game.Standard) && slices.Contains(game.Difficulties, givenMode) {
		givenMode, givenDifficulty = string(game.Survival), givenMode
	}
	mode, err := s.pick("mode", game.Modes, 0, givenMode)
	if spec.Mode = game.Mode(mode); spec.Mode == game.Survival {
		spec.Difficulty, err = s.pick("difficulty", game.Difficulties, 1, givenDifficulty)
	}
	return wire.Entry{Spec: spec}, err
}

// pick asks until it has one of the choices, by its name or its number counted from first.
func (s *session) pick(what string, choices []string, first int, answer string) (choice string, err error) {
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = strconv.Itoa(first+i) + " " + capitalize(choice)
	}
	for given := answer != ""; err == nil; given = true {
		answer = strings.ToLower(strings.TrimSpace(answer))
		for i, choice := range choices {
			if answer == choice || answer == strconv.Itoa(first+i) || answer == strings.ToLower(labels[i]) {
				return choice, nil
			}
		}
		if answer == "quit" {
			return "", errCancelled
		}
		if given {
			s.refuse("That is not a %s. The choices are %s.", what, game.List(labels, "and"))
		}
		answer, err = s.ask("Which " + what + " do you choose (" + strings.Join(labels, ", ") + ")?")
	}
	return "", err
}
