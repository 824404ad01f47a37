package triggers

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// A subject is a hero, a monster, a thing or a room. The zero subject is nothing.
type subject struct {
	actions.Actor
	thing entity.ID
	// room is the subject itself, unless that is a thing. For a thing, room and near say where to look for it first.
	room content.RoomID
	near actions.Actor
}

func (s subject) isActor() bool { return s.Actor != actions.Actor{} }
func (s subject) isZero() bool  { return s == subject{} }

// sort returns what sort of owner of triggers the subject is.
func (s subject) sort() dg.Owner {
	switch {
	case s.isActor():
		return dg.Monster
	case s.thing != 0:
		return dg.Item
	}
	return dg.Room
}

// The remainder of a dg.ID says what sort of subject it stands for.
const (
	heroSort = iota
	monsterSort
	thingSort
	roomSort
	sorts
)

func (e *Engine) idOf(s subject) dg.ID {
	switch {
	case s.Hero != nil:
		return dg.ID(s.Hero.ID)*sorts + heroSort
	case s.Monster != nil:
		e.monsters[s.Monster.ID] = s.Monster
		return dg.ID(s.Monster.ID)*sorts + monsterSort
	case s.thing != 0:
		return dg.ID(s.thing)*sorts + thingSort
	case s.room != "":
		return dg.ID(e.realm.Layout.Room(s.room).Number)*sorts + roomSort
	}
	return 0
}

func (e *Engine) actorRef(a actions.Actor) string { return e.idOf(subject{Actor: a}).Ref() }
func (e *Engine) thingRef(id entity.ID) string    { return e.idOf(subject{thing: id}).Ref() }

// subjectOf returns what an ID stands for. It does not check that a thing still exists.
func (e *Engine) subjectOf(id dg.ID) subject {
	e.realm.Charge(state.LookupWork)
	sort := id & (sorts - 1)
	number := (id - sort) / sorts
	switch sort {
	case heroSort:
		return subject{Actor: actions.Actor{Hero: e.realm.Hero(game.HeroID(number))}}
	case monsterSort:
		if m := e.monsters[entity.ID(number)]; m != nil && e.isAlive(m) {
			return subject{Actor: actions.Monster(m)}
		}
	case thingSort:
		return subject{thing: entity.ID(number)}
	default:
		if room := e.realm.Layout.Realm.RoomByNumber(int(number)); room != nil {
			return subject{room: room.ID}
		}
	}
	return subject{}
}

// isAlive reports whether a monster is in the realm. It first brings the monster's room up to date, which may replace the monster.
func (e *Engine) isAlive(m *state.Monster) bool {
	r := e.realm
	if m.IsGone() || r.Layout.Room(m.Room) == nil {
		return false
	}
	if !r.IsFitted(r.Ensure(m.Room)) {
		r.Room(m.Room)
	}
	return !m.IsGone()
}

func (e *Engine) exists(s subject) bool {
	switch {
	case s.isActor():
		return e.realm.IsPresent(s.Actor)
	case s.thing != 0:
		_, isFound := e.locateNear(s.thing, s.near, s.room)
		return isFound
	}
	return e.realm.Layout.Room(s.room) != nil
}

// A place says where a thing is. It is valid until the realm next changes.
type place struct {
	game.Thing
	room *state.Room
	// holder is zero for a thing that is on the floor, or is inside one that is.
	holder actions.Actor
	isWorn bool
	// outermost is the container that the thing is in, or else the thing itself.
	outermost game.Thing
	// next is the thing that follows this one in its list, or 0.
	next entity.ID
}

func (p *place) isContained() bool { return p.outermost.ID != p.ID }
func (p *place) subject() subject  { return subject{thing: p.ID, room: p.room.ID, near: p.holder} }

// locateNear looks for a thing on an actor, who may be zero, and then in that actor's room and in some other rooms.
func (e *Engine) locateNear(id entity.ID, near actions.Actor, rooms ...content.RoomID) (place, bool) {
	if near != (actions.Actor{}) && e.realm.IsPresent(near) {
		if p, isFound := e.locateOn(id, near); isFound {
			return p, true
		}
		if !slices.Contains(rooms, near.Room()) {
			rooms = append([]content.RoomID{near.Room()}, rooms...)
		}
	}
	for _, roomID := range rooms {
		if e.realm.Layout.Room(roomID) == nil {
			continue
		}
		room := e.realm.Room(roomID)
		if p, isFound := e.locateIn(id, e.floorOf(room)); isFound {
			p.room = room
			return p, true
		}
		for _, a := range e.people(room) {
			if p, isFound := e.locateOn(id, a); isFound {
				return p, true
			}
		}
	}
	return place{}, false
}

func (e *Engine) locateOn(id entity.ID, a actions.Actor) (p place, isFound bool) {
	p, isFound = e.locateIn(id, carriedBy(a))
	if !isFound && a.Hero != nil {
		p, isFound = e.locateIn(id, a.Hero.Worn)
		p.isWorn = !p.isContained()
	}
	p.holder = a
	p.room = e.realm.Peek(a.Room())
	return p, isFound
}

func (e *Engine) locateIn(id entity.ID, things []game.Thing) (place, bool) {
	e.realm.Charge(1 + len(things)/4)
	for i, t := range things {
		if t.ID == id {
			p := place{Thing: t, outermost: t}
			if i > 0 {
				p.next = things[i-1].ID
			}
			return p, true
		}
		if t.Bag == nil || e.realm.Work() >= game.WorkBudget+stopAfter {
			continue
		}
		if p, isFound := e.locateIn(id, t.Bag.Things); isFound {
			p.outermost = t
			return p, true
		}
	}
	return place{}, false
}

// newest returns the thing that a script finds first in a list, or 0. Scripts go through each list from its newest thing.
func newest(things []game.Thing) entity.ID {
	if len(things) == 0 {
		return 0
	}
	return things[len(things)-1].ID
}

func (e *Engine) floorOf(room *state.Room) []game.Thing {
	floor := room.VisibleFloor()
	e.realm.Charge(len(floor) / 2)
	things := make([]game.Thing, len(floor))
	for i := range floor {
		things[i] = floor[i].Thing
	}
	return things
}

func carriedBy(a actions.Actor) []game.Thing {
	if a.Hero != nil {
		return a.Hero.Pack
	}
	return a.Monster.Carries
}

// people returns the heroes and then the monsters in a room, each newest first. Of a crowd it has only the newest heroes.
func (e *Engine) people(room *state.Room) []actions.Actor {
	heroes := e.realm.Near(room.ID)
	heroes = game.Seen(heroes[max(0, len(heroes)-game.CrowdSize):])
	all := make([]actions.Actor, 0, len(heroes)+len(room.Monsters))
	for _, h := range slices.Backward(heroes) {
		all = append(all, actions.Hero(h))
	}
	for _, m := range slices.Backward(room.Monsters) {
		all = append(all, actions.Monster(m))
	}
	e.realm.Charge(1 + len(all)/4)
	return all
}

// replaceInside returns a container in which the thing with an ID has been replaced by some others, however deep it lies.
func replaceInside(container game.Thing, id entity.ID, others []game.Thing) game.Thing {
	var contents []game.Thing
	for _, t := range state.Contents(container) {
		if t.ID == id {
			contents = append(contents, others...)
		} else {
			contents = append(contents, replaceInside(t, id, others))
		}
	}
	return state.WithContents(container, contents)
}

// rewrite replaces the thing in a place with a changed one.
func (e *Engine) rewrite(p place, changed game.Thing) {
	if p.isContained() {
		e.replaceContained(p, changed)
	} else {
		actions.Rewrite(e.realm, p.holder, p.room, changed)
	}
}

func (e *Engine) replaceContained(p place, others ...game.Thing) {
	count, _ := state.CountNested(p.outermost)
	e.realm.Charge(count)
	actions.Rewrite(e.realm, p.holder, p.room, replaceInside(p.outermost, p.ID, others))
}

// seize takes the thing in a place away from there, with its contents.
func (e *Engine) seize(p place) game.Thing {
	if p.isContained() {
		e.replaceContained(p)
	} else {
		actions.Seize(e.realm, p.holder, p.room, p.ID)
	}
	return state.Unplaced(p.Thing)
}

// destroy removes a thing for good. Whatever a hero may have put inside it stays where it was.
func (e *Engine) destroy(p place) {
	r := e.realm
	if p.holder.Hero == nil {
		r.History.PassOn(r.State, state.WithContents(p.Thing, nil))
	}
	switch {
	case p.isContained():
		e.replaceContained(p, state.Contents(p.Thing)...)
	case p.holder.Hero != nil:
		actions.Spill(r, p.holder.Hero, actions.Seize(r, p.holder, p.room, p.ID))
	default:
		r.SpillContents(p.room, actions.Seize(r, p.holder, p.room, p.ID))
	}
}
