package view

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// These limit the buttons in a status. A player can still type the rest.
const (
	maxDetailsShown     = 16
	maxItemDetailsShown = 4
	maxTopicsShown      = 16
)

// detailButton sends all of a detail's words, since only those are sure to mean it and not a monster or a thing.
func detailButton(s *state.State, detail content.Detail) event.Choice {
	word, _ := text.CutWord(detail.Keywords)
	// A session would run whatever follows a semicolon as another command.
	words := strings.ReplaceAll(detail.Keywords, ";", " ")
	return event.Choice{Label: s.Words.Text("realm_button_detail", "name", word), Line: "look " + words}
}

// detailButtons returns a button for each detail of a room that has something to tell a hero. The caller must not change them.
func detailButtons(s *state.State, h *game.Hero, room *state.Room) []event.Choice {
	details := room.Details[:min(len(room.Details), maxDetailsShown)]
	cache := &room.DetailButtons
	if !cache.IsCurrent(s) {
		var buttons []event.Choice
		for _, detail := range details {
			buttons = append(buttons, detailButton(s, detail))
		}
		cache.Set(s, buttons)
	}
	buttons := cache.Choices
	for i, detail := range slices.Backward(details) {
		if mayBeEmpty(detail.Text) && s.Prose(h, detail.Text) == "" {
			buttons = slices.Concat(buttons[:i], buttons[i+1:])
		}
	}
	return buttons
}

// mayBeEmpty reports whether all of a text is under a condition that has no else. Only such a text is worth rendering for a status.
func mayBeEmpty(prose string) bool {
	return strings.HasPrefix(prose, "{if ") && strings.HasSuffix(prose, "{end}") && !strings.Contains(prose, "{else}")
}

// topicButtons returns a button for each thing that a monster can be asked about. The caller must not change them.
func topicButtons(s *state.State, m *state.Monster) []event.Choice {
	if m.Prototype().Topics == nil {
		return nil
	}
	if !m.TopicButtons.IsCurrent(s) {
		topics := NewTopics(s, m).Choices
		m.TopicButtons.Set(s, topics[:min(len(topics), maxTopicsShown)])
	}
	return m.TopicButtons.Choices
}
