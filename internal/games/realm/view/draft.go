package view

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// Edited tells the builders in a draft of a change that one of them has made.
type Edited struct {
	Builder  string `json:"builder"`
	Revision int    `json:"revision"`
	Summary  string `json:"summary"`
}

func (e Edited) Text(event.View) string {
	return fmt.Sprintf("[%d] %s has changed the draft: %s", e.Revision, e.Builder, e.Summary)
}

// A BuilderNote is what only a builder sees of a room.
type BuilderNote struct {
	Room  content.RoomID `json:"room"`
	Marks []string       `json:"marks,omitempty"`
}

func (e BuilderNote) Text(event.View) string {
	return "[" + strings.Join(append([]string{"room " + string(e.Room)}, e.Marks...), ", ") + "]"
}

func showBuilderNote(s *state.State, h *game.Hero, room *state.Room) {
	note := BuilderNote{Room: room.ID}
	markIf := func(applies bool, mark string) {
		if applies {
			note.Marks = append(note.Marks, mark)
		}
	}
	markIf(room.ID == s.Layout.Start().ID, "the start")
	markIf(room.Description == "", "not yet described")
	markIf(room.Dark, "dark")
	markIf(room.Safe, "safe")
	markIf(room.Deadly, "deadly")
	markIf(room.Script != "", "scripted")
	markIf(slices.ContainsFunc(room.Exits, func(e content.Exit) bool { return e.Hidden }), "has a hidden exit")
	s.Show(h, note)
}
