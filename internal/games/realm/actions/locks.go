package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// An Openable is a door or a container's lid. Exactly one of Exit and Container is set.
type Openable struct {
	*content.Door
	Exit      *content.Exit
	Container game.Thing
	Current   content.DoorState
}

// DoorIn returns the door in an exit.
func DoorIn(room *state.Room, exit *content.Exit) Openable {
	return Openable{Door: exit.Door, Exit: exit, Current: room.DoorState(exit)}
}

// LidOf returns the lid of a container that has one.
func LidOf(r *Realm, container game.Thing) Openable {
	return Openable{Door: r.Catalog.Item(container.Kind).Lid, Container: container, Current: state.LidState(container)}
}

// A DoorVerb is one of the things that can be done to an Openable.
type DoorVerb string

// These are the verbs, as players type them.
const (
	Open   DoorVerb = "open"
	Close  DoorVerb = "close"
	Unlock DoorVerb = "unlock"
	Lock   DoorVerb = "lock"
)

// stateAfter has the state in which each verb leaves a door or a lid.
var stateAfter = map[DoorVerb]content.DoorState{Open: content.Open, Close: content.Closed, Unlock: content.Closed, Lock: content.Locked}

// WouldChange reports whether the verb would change a door or a lid that is in a state.
func (verb DoorVerb) WouldChange(doorState content.DoorState) bool {
	switch verb {
	case Open:
		return doorState != content.Open
	case Close:
		return doorState == content.Open
	case Unlock:
		return doorState == content.Locked
	}
	return doorState != content.Locked
}

// HasKey reports whether an actor has the key to a door, in their hands or in an open container that they hold.
func HasKey(r *Realm, a Actor, door *content.Door) bool {
	var isKey func(t game.Thing) bool
	isKey = func(t game.Thing) bool {
		r.Charge(state.LookupWork)
		return t.Kind == door.Key || state.LidState(t) == content.Open && slices.ContainsFunc(state.Contents(t), isKey)
	}
	return slices.ContainsFunc(a.Things(), isKey)
}

func nameOfOpenable(r *Realm, o Openable) wording.Name {
	if o.Exit == nil {
		return r.nounOf(o.Container)
	}
	return view.DoorName(r.Words, o.Door)
}

// Operate has an actor open, close, unlock or lock something. Opening a locked thing first unlocks it, if they have the key.
func Operate(r *Realm, a Actor, verb DoorVerb, o Openable) error {
	name := nameOfOpenable(r, o)
	needsKey := verb == Lock || (o.Current == content.Locked && verb != Close)
	switch {
	case verb == Unlock && !verb.WouldChange(o.Current):
		return Refuse(r, "door_not_locked", "door", name)
	case !verb.WouldChange(o.Current):
		return Refuse(r, "door_already", "door", name, "state", o.Current.String())
	case verb == Lock && o.Key == "":
		return Refuse(r, "door_no_lock", "door", name)
	case verb == Lock && !HasKey(r, a, o.Door):
		return Refuse(r, "door_no_key", "door", name)
	case needsKey && !HasKey(r, a, o.Door):
		return Refuse(r, "door_locked", "door", name)
	}
	if o.Exit != nil && !AskTriggers(r, Happening{Event: dg.Door, Actor: a, Way: o.Exit.Verb, Words: string(verb)}) {
		return ErrStopped
	}
	doorState := stateAfter[verb]
	var key wording.Name
	if needsKey {
		key = r.Catalog.Item(o.Key).Noun()
	}
	if verb == Open && needsKey && a.Hero != nil {
		r.Note(a.Hero, r.Words.Text("door_unlocked_first", "door", name, "key", key))
		key = wording.Name{}
	}
	if o.Exit != nil {
		SetDoor(r, r.Peek(a.Room()), o.Exit, doorState)
	} else {
		r.update(a, state.WithLidState(o.Container, doorState))
	}
	r.tellAct(a, "act_"+string(verb), "who", a.Noun(), "door", name, "key", key)
	return nil
}

// SetDoor changes both sides of a door. It needs no key.
func SetDoor(r *Realm, room *state.Room, exit *content.Exit, doorState content.DoorState) {
	wasOpen := room.DoorState(exit) == content.Open
	isOpen := doorState == content.Open
	r.MarkStepChanged()
	r.Charge(len(exit.Room().Exits) / 4)
	if back := state.OtherSide(room.Room, exit, r.Shuffled(exit.Room())); back != nil {
		far := r.Room(exit.To)
		r.SetDoorState(far, back, doorState)
		if isOpen && !wasOpen {
			r.ShowRoom(far.ID, nil, view.Ambient{Words: r.Words.Text("door_opened_beyond", "door", view.DoorName(r.Words, back.Door))})
			TellTriggers(r, Happening{Event: dg.Act, Room: far.ID, Way: back.Verb})
		} else if wasOpen && !isOpen {
			r.ShowRoom(far.ID, nil, view.Ambient{Words: r.Words.Text("door_closed_beyond", "door", view.DoorName(r.Words, back.Door))})
		}
	}
	r.SetDoorState(room, exit, doorState)
}
