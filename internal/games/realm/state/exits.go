package state

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
)

// An ExitEdit is what a trigger has made of one way out of a room. It outlasts resets, and replaces whatever was built there.
type ExitEdit struct {
	Way string `json:"way"`
	// To is empty if there is no such exit any more, or none yet.
	To          content.RoomID `json:"to,omitempty"`
	Description string         `json:"description,omitempty"`
	Hidden      bool           `json:"hidden,omitempty"`
	// HasDoor is false for an open way. The fields of the door are kept even then, because a trigger sets them one at a time.
	HasDoor      bool              `json:"door,omitempty"`
	DoorName     string            `json:"door_name,omitempty"`
	DoorKeywords string            `json:"door_keywords,omitempty"`
	Key          string            `json:"key,omitempty"`
	State        content.DoorState `json:"latch,omitempty"`
}

// ExitEditFor returns a way out of a fitted room as it is now, ready to be changed.
func (room *Room) ExitEditFor(way string) ExitEdit {
	if i := slices.IndexFunc(room.ExitEdits, func(e ExitEdit) bool { return e.Way == way }); i >= 0 {
		return room.ExitEdits[i]
	}
	edit := ExitEdit{Way: way}
	if exit := room.Exit(way); exit != nil {
		edit.To = exit.To
		edit.Description = exit.Description
		edit.Hidden = exit.Hidden
		if door := exit.Door; door != nil {
			edit.HasDoor = true
			edit.DoorName = door.Name
			edit.DoorKeywords = door.Keywords
			edit.Key = door.Key
			edit.State = door.State
		}
	}
	return edit
}

// EditExit changes a way out of a fitted room, on that room's side only.
func EditExit(s *State, room *Room, edit ExitEdit) {
	others := slices.DeleteFunc(slices.Clone(room.ExitEdits), func(e ExitEdit) bool { return e.Way == edit.Way })
	room.ExitEdits = append(others, edit)
	ApplyExitEdits(s, room)
	s.MarkChanged(room)
}

// ApplyExitEdits gives a room a copy of its content that has the exits which triggers have made.
func ApplyExitEdits(s *State, room *Room) {
	if len(room.ExitEdits) == 0 {
		return
	}
	s.Charge(ThingWork * (len(room.Exits) + len(room.ExitEdits)))
	exits := slices.Clone(room.Exits)
	for _, edit := range room.ExitEdits {
		exits = slices.DeleteFunc(exits, func(e content.Exit) bool { return e.Verb == edit.Way })
		if s.Layout.Room(edit.To) == nil {
			continue
		}
		exit := content.Exit{Verb: edit.Way, To: edit.To, Description: edit.Description, Hidden: edit.Hidden}
		if edit.HasDoor {
			exit.Door = &content.Door{Name: cmp.Or(edit.DoorName, "door"), Keywords: edit.DoorKeywords, Key: edit.Key, State: edit.State}
		}
		exits = append(exits, exit)
	}
	room.Room = room.WithExits(s.Layout, exits)
}
