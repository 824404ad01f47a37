package town

import (
	"slices"
	"strconv"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// These limit the notes. A full board refuses more, since dropping the oldest would let anyone erase the notes of others.
const (
	maxNotes        = 60
	maxNotesOfHero  = 10
	maxNotesInRealm = 2000
	// maxNoteLength and headlineLength count characters.
	maxNoteLength  = 1000
	headlineLength = 60
)

// Boards returns the boards that a hero can see and reach.
func Boards(r *actions.Realm, h *game.Hero) []game.Thing {
	if !state.IsLitFor(r.State, h, r.Peek(h.Room)) {
		return nil
	}
	return slices.DeleteFunc(r.InReach(h), func(t game.Thing) bool { return !h.Item(t).Board })
}

// ListNotes shows a hero the start of each note on a board.
func ListNotes(r *actions.Realm, h *game.Hero, board *content.Item) {
	if description := r.Prose(h, board.Description); description != "" {
		r.Show(h, game.Narration{Description: description})
	}
	notes := r.Boards.Notes(board.ID)
	r.Note(h, r.Words.Text("board_heading", "board", board.Noun(), "n", len(notes)))
	for _, note := range notes {
		if headline := worldfile.Truncate(note.Words, headlineLength); headline != note.Words {
			note.Words = headline + "..."
		}
		showNote(r, h, note, noteChoice(r, "realm_button_read", "read", note))
	}
}

// showNote has the hero see a note as a bystander, since only then does their session leave out the talk of those whom they ignore.
func showNote(r *actions.Realm, h *game.Hero, note state.Note, buttons ...event.Choice) {
	r.Charge(state.ThingWork)
	if note.Author == h.ID {
		buttons = append(buttons, noteChoice(r, "board_button_remove", "remove", note))
	}
	r.ShowAs(h, event.Bystander, Posting{Number: note.Number, Talker: note.Name, Words: note.Words, Choices: buttons})
}

func noteChoice(r *actions.Realm, label, verb string, note state.Note) event.Choice {
	return event.Choice{Label: r.Words.Text(label), Line: r.Words.CommandWord(verb) + " " + strconv.Itoa(note.Number)}
}

func findNote(r *actions.Realm, h *game.Hero, number int) (state.Note, error) {
	for _, board := range Boards(r, h) {
		notes := r.Boards.Notes(board.Kind)
		r.Charge(len(notes) / 8)
		if i := slices.IndexFunc(notes, func(note state.Note) bool { return note.Number == number }); i >= 0 {
			return notes[i], nil
		}
	}
	return state.Note{}, actions.Refuse(r, "board_no_note", "n", number)
}

// ReadNote shows a hero a whole note from a board that they can reach.
func ReadNote(r *actions.Realm, h *game.Hero, number int) error {
	note, err := findNote(r, h, number)
	if err == nil {
		showNote(r, h, note)
	}
	return err
}

// RemoveNote has a hero take a note of their own off a board that they can reach.
func RemoveNote(r *actions.Realm, h *game.Hero, number int) error {
	note, err := findNote(r, h, number)
	if err != nil {
		return err
	}
	if note.Author != h.ID {
		return actions.Refuse(r, "board_not_yours", "realm", r.Spec.World, "n", number)
	}
	r.Boards.Remove(func(note state.Note) bool { return note.Number == number })
	r.HeroChanged(h)
	r.SaveFirst(h)
	r.ShowAll(h, view.NewAct(r.Words, "act_unpost", "who", h.Noun(), "n", number))
	return nil
}

// Unpost implements game.Game.
func Unpost(z *game.Zone, number int, author game.HeroID) {
	if author != 0 {
		state.EraseStandings(actions.In(z).State, author)
	}
	if actions.In(z).Boards.Remove(func(note state.Note) bool { return note.Number == number || note.Author == author }) {
		z.MarkStepChanged()
	}
}

// Write has a hero put a note on the nearest board.
func Write(r *actions.Realm, h *game.Hero, words string) error {
	boards := Boards(r, h)
	if len(boards) == 0 {
		return actions.Refuse(r, "board_none")
	}
	board := h.Item(boards[0])
	notes := r.Boards.Notes(board.ID)
	own := slices.DeleteFunc(slices.Clone(notes), func(note state.Note) bool { return note.Author != h.ID })
	switch {
	case words == "":
		return actions.Refuse(r, "board_write_what")
	case utf8.RuneCountInString(words) > maxNoteLength:
		return actions.Refuse(r, "writing_too_long", "n", maxNoteLength)
	case len(own) >= maxNotesOfHero:
		return actions.Refuse(r, "board_too_many", "n", maxNotesOfHero)
	case len(notes) >= maxNotes, r.Boards.Count() >= maxNotesInRealm:
		return actions.Refuse(r, "board_full", "board", board.Noun())
	}
	number := r.Boards.Add(board.ID, state.Note{Author: h.ID, Name: h.Name, Words: words})
	r.HeroChanged(h)
	r.SaveFirst(h)
	r.ShowAll(h, view.NewAct(r.Words, "act_post", "who", h.Noun(), "n", number, "board", board.Noun()))
	return nil
}
