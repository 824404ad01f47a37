package triggers

import (
	"cmp"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// These are the bits of an exit's flags, which a script writes as the letters a to e.
const (
	isDoor   = 1
	isClosed = 2
	isLocked = 4
	isHidden = 16
)

func parseExitFlags(word string) (flags int) {
	if dg.IsNumber(word) {
		return dg.ToInt(word)
	}
	for _, letter := range word {
		if 'a' <= letter && letter <= 'e' {
			flags |= 1 << (letter - 'a')
		}
	}
	return flags
}

// directionCalled returns the direction that a word abbreviates, or "".
func directionCalled(word string) string {
	if way := content.DirectionOf(cmp.Or(dg.CommandFor(content.ExpandDirection(strings.ToLower(word))), word)); way != nil {
		return way.Name
	}
	return ""
}

// editExit carries out %door%, which changes one property of one side of an exit.
func editExit(x *execution, where, rest string) {
	r := x.realm
	direction, rest := dg.CutWord(rest)
	property, value := dg.CutWord(rest)
	built := x.findRoom(where)
	way := directionCalled(direction)
	if built == nil || way == "" || property == "" {
		x.slip("door needs a room, a direction and a property")
		return
	}
	room := r.Room(built.ID)
	edit := room.ExitEditFor(way)
	is := func(name string) bool { return strings.HasPrefix(name, strings.ToLower(property)) }
	switch {
	case is("purge"):
		edit = state.ExitEdit{Way: way}
		delete(room.Doors, way)
	case is("description"):
		// A description is prose, in which a brace would start a formula.
		edit.Description = strings.ReplaceAll(readable(x, value, nil), "{", "(")
	case is("flags"):
		setExitFlags(&edit, parseExitFlags(value))
		delete(room.Doors, way)
	case is("key"):
		edit.Key = ""
		if key := r.Layout.Realm.ItemByVnum(dg.ToInt(value)); key != nil {
			edit.Key = key.ID
		}
	case is("name"):
		edit.DoorKeywords = folded(readable(x, value, nil))
		edit.DoorName, _ = dg.CutWord(edit.DoorKeywords)
	case is("room"):
		if to := x.findRoom(value); to != nil {
			edit.To = to.ID
		}
	}
	x.Charge(len(value) / 4)
	state.EditExit(r.State, room, edit)
	if exit := room.Exit(way); is("flags") && exit != nil && exit.Door != nil {
		keepBuiltState(x, room, exit)
	}
	actions.Redraw(r, room.ID)
}

func setExitFlags(edit *state.ExitEdit, flags int) {
	edit.HasDoor = flags&(isDoor|isClosed) != 0
	edit.Hidden = flags&isHidden != 0
	switch {
	case flags&isClosed == 0:
		edit.State = content.Open
	case flags&isLocked == 0:
		edit.State = content.Closed
	default:
		edit.State = content.Locked
	}
}

// keepBuiltState makes the state that a trigger has given a door last only until the next reset, if the room was built with that door.
func keepBuiltState(x *execution, room *state.Room, exit *content.Exit) {
	r := x.realm
	built := r.Layout.Room(room.ID).Exit(exit.Verb)
	if built == nil || built.Door == nil {
		return
	}
	edit := room.ExitEditFor(exit.Verb)
	now := edit.State
	edit.State = built.Door.State
	state.EditExit(r.State, room, edit)
	r.SetDoorState(room, exit, now)
}
