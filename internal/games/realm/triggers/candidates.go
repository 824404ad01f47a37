package triggers

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// This file finds the triggers that listen for an event.

// A candidate is a trigger that listens for an event, with its owner.
type candidate struct {
	owner subject
	*content.Trigger
	// events takes the place of the trigger's own Events.
	events dg.Events
}

// A candidates list is gathered before any trigger runs, because a trigger can change the room.
type candidates []candidate

func gather(e *Engine, all candidates, owner subject, ids []string, events dg.Events) candidates {
	e.realm.Charge(1 + candidateWork*len(ids))
	for _, id := range ids {
		t := e.realm.Layout.Realm.Triggers[id]
		if t == nil || t.Lacks != nil || len(all) >= maxCandidates {
			continue
		}
		if heard := t.EventsFor(owner.sort()); heard&events != 0 {
			all = append(all, candidate{owner, t, heard})
		}
	}
	return all
}

// maxCandidates is how many triggers are considered for one happening.
const maxCandidates = 200

// candidateWork is the price of considering one trigger.
const candidateWork = 8

func ofRoom(e *Engine, all candidates, room *state.Room, events ...dg.Event) candidates {
	return gather(e, all, subject{room: room.ID}, state.TriggersOf(room.Memory, room.Triggers), dg.SetOf(events...))
}

func ofMonster(e *Engine, all candidates, m *state.Monster, events ...dg.Event) candidates {
	if m == nil {
		return all
	}
	return gather(e, all, subject{Actor: actions.Monster(m)}, state.TriggersOf(m.Memory, m.Prototype().Triggers), dg.SetOf(events...))
}

// ofMonsters gathers from the monsters in a room, apart from an actor.
func ofMonsters(e *Engine, all candidates, room *state.Room, except actions.Actor, events ...dg.Event) candidates {
	for _, m := range slices.Backward(room.Monsters) {
		if m != except.Monster {
			all = ofMonster(e, all, m, events...)
		}
	}
	return all
}

func ofThing(e *Engine, all candidates, t game.Thing, room content.RoomID, holder actions.Actor, events ...dg.Event) candidates {
	item := e.realm.Catalog.Items[t.Kind]
	if item == nil || item.Triggers == nil && t.Memory == nil {
		return all
	}
	return gather(e, all, subject{thing: t.ID, room: room, near: holder}, state.TriggersOf(t.Memory, item.Triggers), dg.SetOf(events...))
}

func ofThings(e *Engine, all candidates, things []game.Thing, holder actions.Actor, events ...dg.Event) candidates {
	e.realm.Charge(len(things))
	for _, t := range things {
		all = ofThing(e, all, t, holder.Room(), holder, events...)
	}
	return all
}

func ofFloor(e *Engine, all candidates, room *state.Room, events ...dg.Event) candidates {
	floor := room.VisibleFloor()
	e.realm.Charge(len(floor))
	for i := range floor {
		all = ofThing(e, all, floor[i].Thing, room.ID, actions.Actor{}, events...)
	}
	return all
}

// having returns the candidates that listen for any of some events.
func (all candidates) having(events ...dg.Event) (some candidates) {
	wanted := dg.SetOf(events...)
	for _, c := range all {
		if c.events&wanted != 0 {
			some = append(some, c)
		}
	}
	return some
}
