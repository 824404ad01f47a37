package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

const (
	// maxScriptedKinds is how many kinds of item on one hero, or on one floor, hear speech and verbs.
	maxScriptedKinds = 16
	// maxCustomVerbs is how many of the builders' own verbs a hero can have in one place.
	maxCustomVerbs = 48
)

// scriptedIn returns the owners of the scripts in a room: the room itself and its monsters.
func scriptedIn(room *state.Room) (owners []state.Owner) {
	if room.Program != nil {
		owners = append(owners, state.RoomOwner(room.ID))
	}
	for _, m := range room.Monsters {
		if m.Prototype().Program != nil {
			owners = append(owners, m.Owner())
		}
	}
	return owners
}

// listeners returns the owners of the scripts that hear a hero's speech and verbs. They are the room, its monsters,
// what the hero has, and what is on the floor.
func (r *Realm) listeners(h *game.Hero, room *state.Room) []state.Owner {
	owners := scriptedIn(room)
	if !r.Scripts.MayBeOnItems {
		return owners
	}
	if room.ScriptedKinds == nil {
		room.ScriptedKinds = new([]string)
		for _, f := range room.VisibleFloor() {
			*room.ScriptedKinds = r.appendIfScripted(*room.ScriptedKinds, f.Kind)
		}
	}
	var held []string
	for _, things := range [...][]game.Thing{h.Worn, h.Pack} {
		for i := range things {
			held = r.appendIfScripted(held, things[i].Kind)
		}
	}
	for _, kind := range held {
		owners = append(owners, state.ItemOwner(kind))
	}
	for _, kind := range *room.ScriptedKinds {
		if !slices.Contains(held, kind) {
			owners = append(owners, state.ItemOwner(kind))
		}
	}
	return owners
}

func (r *Realm) appendIfScripted(kinds []string, kind string) []string {
	if len(kinds) < maxScriptedKinds && r.ScriptOf(state.ItemOwner(kind)) != nil && !slices.Contains(kinds, kind) {
		return append(kinds, kind)
	}
	return kinds
}

// Overhear has the scripts around a hero hear what the hero has said.
func Overhear(r *Realm, h *game.Hero, words string) {
	r.Scripts.queueEach(r.listeners(h, r.Room(h.Room)), content.OnSay, h, words)
}

// CustomVerbs returns the builders' own verbs that a hero could use now.
func CustomVerbs(r *Realm, h *game.Hero) (words []string) {
	room := r.Peek(h.Room)
	if room == nil {
		return nil
	}
	for _, owner := range r.listeners(h, room) {
		for word := range content.VerbsOf(r.ScriptOf(owner)) {
			words = append(words, word)
			if len(words) == maxCustomVerbs {
				return words
			}
		}
	}
	return words
}

// DoCustomVerb gives a command to the first script that wants it, and reports whether any did.
func DoCustomVerb(r *Realm, h *game.Hero, word, rest string) bool {
	if !content.MayBeVerb(word) {
		return false
	}
	room := r.Room(h.Room)
	for _, owner := range r.listeners(h, room) {
		outcome := r.Scripts.Call(Call{Owner: owner, Handler: content.OnVerb + word, Room: room.ID, Hero: h.ID, Detail: rest})
		if outcome.Ran && !outcome.Refused && !outcome.Acted {
			r.Note(h, "Nothing happens.")
		}
		if outcome.Ran && (!outcome.Refused || outcome.Acted) {
			return true
		}
	}
	return false
}
