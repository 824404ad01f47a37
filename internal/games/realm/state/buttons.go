package state

import "catacomb/internal/event"

// A ButtonCache keeps buttons that are the same for every hero and change only with an edit, so that statuses can share them.
type ButtonCache struct {
	Choices []event.Choice

	isSet   bool
	edition int
}

// IsCurrent reports whether the buttons have been set since the last edit.
func (c *ButtonCache) IsCurrent(s *State) bool { return c.isSet && c.edition == s.Edition }

// Set replaces the buttons.
func (c *ButtonCache) Set(s *State, choices []event.Choice) {
	*c = ButtonCache{Choices: choices, isSet: true, edition: s.Edition}
}
