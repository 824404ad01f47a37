package actions

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// A Happening is something that DG triggers can react to.
type Happening struct {
	Event dg.Event
	// Room is where it happens. For dg.Enter, the actor is not there yet.
	Room content.RoomID
	// Actor is the one who acts, and Target is the one who is acted on. Either may be zero.
	Actor, Target Actor
	// Thing is zero unless the happening is about a thing.
	Thing game.Thing
	// Way is the exit that the actor takes or has taken, or whose door they handle. For dg.Act, its door has just been opened.
	Way string
	// Words has what is said, the verb that is used, or the id of the spell that is cast.
	Words string
	// Social is the gesture that a hero makes, for dg.Act.
	Social string
	Amount int
}

// A Watcher passes happenings to a realm's DG triggers. Package triggers provides it.
type Watcher struct {
	// Ask runs the triggers that can refuse an action now, and reports whether they allow it.
	Ask func(Happening) bool
	// Tell postpones the triggers that react to something, and reports whether there are any.
	Tell func(Happening) bool
	// Attempt offers a line that a player has typed to the command triggers.
	Attempt func(h *game.Hero, line string, isMuted bool)
}

// HasTriggers reports whether the realm has any DG triggers.
func HasTriggers(r *Realm) bool { return len(r.Layout.Realm.Triggers) > 0 }

// AskTriggers reports whether the triggers let a hero do something. A trigger that moves the hero, or that starts or ends their fight,
// counts as refusing. Triggers are not asked about monsters, which can act in the middle of a round or a reset.
func AskTriggers(r *Realm, what Happening) bool {
	h := what.Actor.Hero
	if h == nil || !HasTriggers(r) {
		return true
	}
	from := h.Room
	wasFighting := state.IsFighting(h)
	if what.Room == "" {
		what.Room = from
	}
	return r.Watcher.Ask(what) && r.IsPresent(what.Actor) && h.Room == from && state.IsFighting(h) == wasFighting
}

// TellTriggers has the triggers react to something once the current action is over, and reports whether any will.
func TellTriggers(r *Realm, what Happening) bool { return HasTriggers(r) && r.Watcher.Tell(what) }

// triggersAllowMove asks the triggers on both sides of an exit whether a hero may take it.
func triggersAllowMove(r *Realm, h *game.Hero, exit *content.Exit) bool {
	return AskTriggers(r, Happening{Event: dg.Leave, Actor: Hero(h), Way: exit.Verb}) &&
		AskTriggers(r, Happening{Event: dg.Enter, Actor: Hero(h), Way: exit.Verb, Room: exit.To})
}

// askTriggersAboutHeld asks the triggers whether an actor may do something with a thing. If it returns nil, they still hold it.
func askTriggersAboutHeld(r *Realm, a Actor, event dg.Event, thing game.Thing) error {
	if !AskTriggers(r, Happening{Event: event, Actor: a, Thing: thing}) || !holds(a, thing.ID) {
		return ErrStopped
	}
	return nil
}

// consumeVerbs has the word that a trigger is given when a hero consumes an item of each sort.
var consumeVerbs = map[string]string{"food": "eat", "drink": "drink", "fountain": "drink", "potion": "quaff"}

// MayConsume reports whether the triggers let a hero use a thing. They are asked only about what is eaten or drunk.
func MayConsume(r *Realm, h *game.Hero, thing game.Thing) bool {
	verb := consumeVerbs[h.Item(thing).Sort]
	return verb == "" || AskTriggers(r, Happening{Event: dg.Consume, Actor: Hero(h), Thing: thing, Words: verb})
}

// ScriptsHaveBudget reports whether the realm's scripts and triggers have anything left to spend in this second.
func ScriptsHaveBudget(r *Realm) bool {
	r.Scripts.second.advanceTo(int64(r.Now / game.Second))
	return r.Scripts.second.spent < realmStepsPerSecond
}

// CountAgainstScripts adds work that triggers have done to what the realm's scripts have spent in this second.
func CountAgainstScripts(r *Realm, work int) {
	s := &r.Scripts
	s.second.advanceTo(int64(r.Now / game.Second))
	// Triggers have no usage record, so no script is blamed for a second in which they have spent the most.
	s.second.spend(nil, &s.triggers, work)
}
