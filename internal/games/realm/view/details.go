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
	return withoutEmpty(s, h, details, cache.Choices)
}

// withoutEmpty returns the buttons, one for each detail, of those details that have some text for a hero.
func withoutEmpty(s *state.State, h *game.Hero, details []content.Detail, buttons []event.Choice) []event.Choice {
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

// topicButtons returns a button for each thing that a hero can ask a monster about. The caller must not change them.
func topicButtons(s *state.State, h *game.Hero, m *state.Monster) []event.Choice {
	topics := m.Prototype().Topics
	if topics == nil {
		return nil
	}
	topics = topics[:min(len(topics), maxTopicsShown)]
	if !m.TopicButtons.IsCurrent(s) {
		m.TopicButtons.Set(s, allTopicButtons(m)[:len(topics)])
	}
	return withoutEmpty(s, h, topics, m.TopicButtons.Choices)
}

func allTopicButtons(m *state.Monster) (buttons []event.Choice) {
	for _, topic := range m.Prototype().Topics {
		// The other words mean the same topic. A semicolon would start another command.
		word, _ := text.CutWord(strings.ReplaceAll(topic.Keywords, ";", " "))
		buttons = append(buttons, event.Choice{Label: word, Line: "ask " + m.ID.Ref() + " about " + word})
	}
	return buttons
}
