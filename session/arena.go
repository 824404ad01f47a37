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

// callOffAuto spares a person who wants to leave the rest of Survival. A
// script that types ahead means its auto to finish.
func (s *session) callOffAuto() error {
	if s.place.Auto && s.place.Spec.Mode == game.Survival && s.needs.Hints && !s.inputEnded {
		return s.act(game.Input{Kind: game.Stop})
	}
	return nil
}

// windUpArena is for a player who quits. A battle is fought to its end, and a
// guest, who cannot come back for their purse, retires.
func (s *session) windUpArena() error {
	if err := s.callOffAuto(); err != nil {
		return err
	}
	var err error
	switch {
	case s.place.Turns && !s.place.Auto:
		err = s.act(game.Input{Kind: game.Auto})
	case s.place.Spec.Mode == game.Survival && !s.hero.Lasting:
		if err = s.waitOutFight(); err == nil && s.place.Zone != 0 {
			err = s.act(game.Input{Kind: game.Retire})
		}
	}
	return err
}
