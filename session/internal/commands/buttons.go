package commands

import (
	"catacomb/internal/event"
)

var (
	campButtons = collectButtons(func(c Command) string { return c.campButton })
	gameButtons = collectButtons(func(c Command) string { return c.gameButton })
)

// Buttons returns the buttons of the session's commands, at the camp or in a game. The caller must not change them.
func Buttons(atCamp bool) []event.Choice {
	if atCamp {
		return campButtons
	}
	return gameButtons
}

func collectButtons(labelOf func(Command) string) []event.Choice {
	var buttons []event.Choice
	for _, c := range sessionCommands() {
		if label := labelOf(c); label != "" {
			buttons = append(buttons, event.Choice{Label: label, Line: c.Name})
		}
	}
	return buttons
}
