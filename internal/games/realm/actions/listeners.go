package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
	"catacomb/internal/script/dg"
)

const (
	// maxScriptedKinds is how many kinds of item on one hero, or on one floor, hear speech and verbs.
	maxScriptedKinds = 16
	// maxCustomVerbs is how many of the builders' own verbs a hero can have in one place.
	maxCustomVerbs = 48
)

// realmScript returns the realm as the only owner in a list, or nil if it has no script.
func (r *Realm) realmScript() []state.Owner {
	if r.Layout.Realm.Program == nil {
		return nil
	}
	return []state.Owner{state.RealmOwner}
}

// scriptedIn returns the owners of the scripts that watch a room: the room itself, its monsters, and then the realm.
func (r *Realm) scriptedIn(room *state.Room) []state.Owner {
	return append(appendScriptsOf(nil, room), r.realmScript()...)
}

func appendScriptsOf(owners []state.Owner, room *state.Room) []state.Owner {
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

// usualListeners is how many listeners fit in a list that stays on the stack.
const usualListeners = 8

// appendListeners appends the owners of the scripts that hear a hero's speech and verbs. They are the room, its monsters,
// what the hero has, what is on the floor, and the realm.
func (r *Realm) appendListeners(owners []state.Owner, h *game.Hero, room *state.Room) []state.Owner {
	owners = appendScriptsOf(owners, room)
	if !r.Scripts.MayBeOnItems {
		return append(owners, r.realmScript()...)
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
	return append(owners, r.realmScript()...)
}

func (r *Realm) appendIfScripted(kinds []string, kind string) []string {
	if len(kinds) < maxScriptedKinds && r.ScriptOf(state.ItemOwner(kind)) != nil && !slices.Contains(kinds, kind) {
		return append(kinds, kind)
	}
	return kinds
}

// Overhear has the scripts around a hero hear what the hero has said.
func Overhear(r *Realm, h *game.Hero, words string) {
	r.Scripts.queueEach(r.appendListeners(nil, h, r.Room(h.Room)), content.OnSay, h, words)
	TellTriggers(r, Happening{Event: dg.Speech, Room: h.Room, Actor: Hero(h), Words: dg.Quote(words)})
}

// CustomVerbs returns the builders' own verbs that a hero could use now. The caller must not change the list.
func CustomVerbs(r *Realm, h *game.Hero) (words []string) {
	room := r.Peek(h.Room)
	if room == nil {
		return nil
	}
	for _, owner := range r.appendListeners(make([]state.Owner, 0, usualListeners), h, room) {
		own := r.Scripts.verbsOf(r.ScriptOf(owner))
		if len(words) == 0 {
			words = own
		} else {
			words = append(words, own...)
		}
		if len(words) >= maxCustomVerbs {
			return words[:maxCustomVerbs]
		}
	}
	return words
}

// maxVerbLists bounds what a long run of edits can leave behind.
const maxVerbLists = 1000

// verbsOf returns a script's verbs, in a list that is shared and has no spare room. Every step asks for these.
func (s *Scripts) verbsOf(program *script.Program) []string {
	verbs, isKnown := s.verbLists[program]
	if !isKnown {
		if s.verbLists == nil || len(s.verbLists) == maxVerbLists {
			s.verbLists = make(map[*script.Program][]string)
		}
		verbs = slices.Clip(slices.Collect(content.VerbsOf(program)))
		s.verbLists[program] = verbs
	}
	return verbs
}

// DescribedVerbs returns the verbs that the scripts near a hero have described, and so do not keep secret. It leaves out those of
// the realm's own script, which are in the zone's table of verbs.
func DescribedVerbs(r *Realm, h *game.Hero) (described []game.Topic) {
	room := r.Peek(h.Room)
	if room == nil {
		return nil
	}
	for _, owner := range r.appendListeners(make([]state.Owner, 0, usualListeners), h, room) {
		program := r.ScriptOf(owner)
		for word := range content.VerbsOf(program) {
			isListed := slices.ContainsFunc(described, func(t game.Topic) bool { return t.Name == word })
			if isListed || owner == state.RealmOwner || len(described) == content.MaxScriptVerbs {
				continue
			}
			if help := content.HelpOf(program, word); help != "" {
				described = append(described, game.Topic{Name: word, Text: help})
			}
		}
	}
	return described
}

// DoCustomVerb gives a command to the first script that wants it, and reports whether any did.
func DoCustomVerb(r *Realm, h *game.Hero, word, rest string) bool {
	if !content.MayBeVerb(word) {
		return false
	}
	room := r.Room(h.Room)
	for _, owner := range r.appendListeners(make([]state.Owner, 0, usualListeners), h, room) {
		outcome := r.Scripts.Call(Call{Owner: owner, Handler: content.OnVerb + word, Room: room.ID, Hero: h.ID, Detail: rest})
		if outcome.Failed {
			r.Show(h, event.Refused{Reason: r.Words.Text("script_failed")})
			return true
		}
		if outcome.Ran && !outcome.Refused && !outcome.Acted {
			r.Note(h, r.Words.Text("realm_nothing_happens"))
		}
		if outcome.Ran && (!outcome.Refused || outcome.Acted) {
			return true
		}
	}
	return false
}

// VerbNamed returns the verb that a player would mean by a whole word, or nil.
func VerbNamed(r *Realm, word string) *game.Verb {
	word = cmp.Or(r.Words.Command(word), word)
	verbs := r.Verbs()
	i := slices.IndexFunc(verbs, func(v game.Verb) bool { return !v.Hidden && (v.Name == word || slices.Contains(v.Aliases, word)) })
	if i < 0 {
		return nil
	}
	return &verbs[i]
}
