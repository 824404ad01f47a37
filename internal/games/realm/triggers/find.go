package triggers

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file finds what a script's words name.

// isCalled reports whether the first word of a folded name starts any word of a definition's names.
func isCalled(name, key, keywords string) bool {
	name, _ = dg.CutWord(name)
	for _, words := range [...]string{keywords, key} {
		for word := range strings.FieldsSeq(words) {
			if name != "" && strings.HasPrefix(word, name) && !slices.Contains(articles, word) {
				return true
			}
		}
	}
	return false
}

var articles = []string{"a", "an", "the", "of", "some"}

func (x *execution) isThingCalled(name string, t game.Thing) bool {
	x.Charge(state.ThingWork)
	if id, isRef := dg.ParseRef(name); isRef {
		return x.subjectOf(id).thing == t.ID
	}
	key, keywords := x.realm.Catalog.Item(t.Kind).Names()
	return isCalled(name, key, keywords)
}

func isMonsterCalled(name string, m *state.Monster) bool {
	key, keywords := m.Prototype().Names()
	return isCalled(name, key, keywords)
}

// folded returns a name as it is compared, without any article.
func folded(name string) string {
	return content.WithoutArticle(text.Fold(strings.TrimSpace(dg.Unquote(name))))
}

// thingsCalled returns the things in a list that a word means, newest first. The word may be "all", "all.key" or "2.key".
func (x *execution) thingsCalled(word string, among []game.Thing) (found []game.Thing) {
	name := text.Fold(word)
	prefix, rest, hasPrefix := strings.Cut(name, ".")
	if hasPrefix {
		name = rest
	}
	for _, t := range slices.Backward(among) {
		if prefix == "all" && !hasPrefix || x.isThingCalled(name, t) {
			found = append(found, t)
		}
		if len(found) > 0 && prefix != "all" && (!hasPrefix || len(found) == dg.ToInt(prefix)) {
			return found[len(found)-1:]
		}
	}
	if prefix != "all" {
		return nil
	}
	return found
}

// findActorIn returns the hero or the monster in a room that a value stands for or names.
func (x *execution) findActorIn(room *state.Room, value string) subject {
	if id, isRef := dg.ParseRef(value); isRef {
		if s := x.resolve(id); s.isActor() && s.Room() == room.ID {
			return s
		}
		return subject{}
	}
	name := folded(value)
	if (name == "self" || name == "me") && x.owner.isActor() {
		return x.owner
	}
	// A hero is found only by their whole name, so that nobody can choose a name that takes the place of a monster's.
	heroes := game.Seen(x.realm.Near(room.ID))
	x.Charge(len(heroes)/2 + state.ThingWork*len(room.Monsters))
	if i := slices.IndexFunc(heroes, func(h *game.Hero) bool { return strings.EqualFold(h.Name, name) }); i >= 0 {
		return subject{Actor: actions.Hero(heroes[i])}
	}
	for _, m := range slices.Backward(room.Monsters) {
		if isMonsterCalled(name, m) {
			return subject{Actor: actions.Monster(m)}
		}
	}
	return subject{}
}

// findActor is like findActorIn for the trigger's room. Failing that, it finds a hero anywhere, or a monster in the same area.
func (x *execution) findActor(value string) subject {
	r := x.realm
	if id, isRef := dg.ParseRef(value); isRef {
		if s := x.resolve(id); s.isActor() {
			return s
		}
		return subject{}
	}
	here := x.here()
	name := folded(value)
	if s := x.findActorIn(here, value); s.isActor() || name == "" {
		return s
	}
	x.Charge(len(r.Heroes) / 8)
	if i := slices.IndexFunc(r.Heroes, func(h *game.Hero) bool { return !h.Unseen && strings.EqualFold(h.Name, name) }); i >= 0 {
		return subject{Actor: actions.Hero(r.Heroes[i])}
	}
	for _, built := range r.Layout.Realm.RoomsOf(here.Area.ID) {
		room := r.Peek(built.ID)
		x.Charge(state.LookupWork)
		if x.Status() == dg.MustStop {
			break
		}
		for i := 0; room != nil && r.IsFitted(room) && i < len(room.Monsters); i++ {
			x.Charge(state.ThingWork)
			if m := room.Monsters[i]; isMonsterCalled(name, m) {
				return subject{Actor: actions.Monster(m)}
			}
		}
	}
	return subject{}
}

// findThing returns the thing that a value stands for or names. A name is looked for on the owner or its holder, and then on the floor.
func (x *execution) findThing(value string) (place, bool) {
	if id, isRef := dg.ParseRef(value); isRef {
		if s := x.resolve(id); s.thing != 0 {
			return x.locate(s.thing)
		}
		return place{}, false
	}
	name := folded(value)
	if (name == "self" || name == "me") && x.owner.thing != 0 {
		return x.locate(x.owner.thing)
	}
	here := x.here()
	among := x.floorOf(here)
	for _, holder := range [...]actions.Actor{x.owner.Actor, x.owner.near} {
		if holder != (actions.Actor{}) && x.realm.IsPresent(holder) {
			among = append(among, holder.Things()...)
		}
	}
	if found := x.thingsCalled(name, among); found != nil {
		x.refTo(found[0].ID, here.ID)
		return x.locate(found[0].ID)
	}
	return place{}, false
}

// findRoom returns the room that has a number, or that a value stands for, or in which the actor or the thing that it names is.
func (x *execution) findRoom(value string) *content.Room {
	layout := x.realm.Layout
	if dg.IsNumber(value) {
		return layout.RoomByVnum(dg.ToInt(value))
	}
	switch s := x.find(value); {
	case s.isActor():
		return layout.Room(s.Room())
	case s.thing != 0:
		if p, isFound := x.locate(s.thing); isFound {
			return layout.Room(p.room.ID)
		}
		return nil
	default:
		return layout.Room(s.room)
	}
}

// find returns whatever a value stands for or names, the nearest first.
func (x *execution) find(value string) subject {
	if id, isRef := dg.ParseRef(value); isRef {
		return x.resolve(id)
	}
	if dg.IsNumber(value) {
		if room := x.realm.Layout.RoomByVnum(dg.ToInt(value)); room != nil {
			return subject{room: room.ID}
		}
		return subject{}
	}
	if s := x.findActorIn(x.here(), value); s.isActor() {
		return s
	}
	if p, isFound := x.findThing(value); isFound {
		return p.subject()
	}
	return x.findActor(value)
}

// countThings counts the things in a list that have a number or a name, or that a value stands for. It looks in containers too.
func (x *execution) countThings(value string, among []game.Thing) (count int) {
	name := text.Fold(value)
	isVnum := dg.IsNumber(value)
	for _, t := range among {
		if x.Status() == dg.MustStop {
			break
		}
		x.Charge(state.LookupWork)
		if isVnum && content.Vnum(t.Kind) == dg.ToInt(value) || !isVnum && x.isThingCalled(name, t) {
			count++
		}
		if t.Bag != nil {
			count += x.countThings(value, t.Bag.Things)
		}
	}
	return count
}
