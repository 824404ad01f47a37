package commands

import (
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

var (
	campButtons = collectButtons(func(c Command) string { return c.campButton })
	gameButtons = collectButtons(func(c Command) string { return c.gameButton })
)

// Buttons returns the buttons of the session's commands, at the camp or in a game. The caller must not change them.
func Buttons(words *wording.Catalog, atCamp bool) []event.Choice {
	if atCamp {
		return campButtons
	}
	if words.IsDefault() {
		return gameButtons
	}
	var buttons []event.Choice
	for _, button := range gameButtons {
		buttons = append(buttons, event.Choice{Label: words.Translate(button.Label), Line: words.CommandWord(button.Line)})
	}
	return buttons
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
