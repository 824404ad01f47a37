package native

import (
	"slices"

	"catacomb/internal/content"
)

// A milestone is something that a hero can come to do.
type milestone struct {
	action action
	id     string
}

type action int

const (
	meet     action = iota // a monster
	slay                   // a monster
	loot                   // a monster, which one that is called never allows
	talkTo                 // a monster, that lets a hero speak
	hold                   // an item
	enter                  // a room that a quest names
	finish                 // a quest
	earnFlag               // a flag
)

// A playthrough plays the realm as a hero who wins every fight and has every piece of
// luck. Each room and feat is handled once, so it takes linear time.
type playthrough struct {
	*Realm
	entered    []bool
	questRooms map[content.RoomID]bool // by quests
	done       map[milestone]bool
	waiting    map[milestone][]func()
	toVisit    []int
	toDo       []func() // a stack of its own, since a chain of keys may be as long as the realm

	locks    []lockedDoor // that were met before their keys
	blockers []blocker    // of each quest
}

// A lockedDoor is a locked door or lid that a hero has come to.
type lockedDoor struct {
	at      Position
	door    *content.Door
	farRoom int // the room, or -1 for a lid
}

// A blocker is the last thing that a quest waited for.
type blocker struct {
	stage int // -1 before the first
	need  milestone
}

func (d *Realm) playThrough() *playthrough {
	t := &playthrough{
		Realm: d, entered: make([]bool, len(d.Rooms)), blockers: make([]blocker, len(d.Quests)),
		questRooms: make(map[content.RoomID]bool), done: make(map[milestone]bool), waiting: make(map[milestone][]func()),
	}
	for i, q := range d.Quests {
		for _, s := range q.Stages {
			if s.Goal == content.Visit {
				t.questRooms[content.RoomID(s.Target)] = true
			}
		}
		t.advance(i, -1)
	}
	t.receive(d.Kit...)
	t.applyScripts()
	for _, room := range d.entrances {
		t.enter(room)
	}
	for t.enter(d.Start); len(t.toVisit)+len(t.toDo) > 0; {
		if last := len(t.toVisit) - 1; last >= 0 {
			room := t.toVisit[last]
			t.toVisit = t.toVisit[:last]
			t.visit(room)
		} else {
			next := t.toDo[0]
			t.toDo = t.toDo[1:]
			next()
		}
	}
	return t
}

// achieve reports whether the feat is new.
func (t *playthrough) achieve(f milestone) bool {
	if t.done[f] {
		return false
	}
	t.done[f] = true
	t.toDo = append(t.toDo, t.waiting[f]...)
	delete(t.waiting, f)
	return true
}

// after does something once a feat is done. An empty id is an error already reported, and holds nothing up.
func (t *playthrough) after(f milestone, do func()) {
	if t.done[f] || f.id == "" {
		t.toDo = append(t.toDo, do)
	} else {
		t.waiting[f] = append(t.waiting[f], do)
	}
}

func (t *playthrough) enter(room int) {
	if !t.entered[room] && !t.Rooms[room].Deadly {
		t.entered[room] = true
		t.toVisit = append(t.toVisit, room)
	}
}

func (t *playthrough) visit(number int) {
	room := &t.Rooms[number]
	at := t.defined[roomKind][number].Position
	if t.questRooms[room.ID] {
		t.achieve(milestone{enter, string(room.ID)})
	}
	for i, w := range t.exits[number] {
		if door := room.Exits[i].Door; door != nil && door.State == content.Locked && !t.isOpenedByScript(number, i) {
			t.unlock(lockedDoor{at.OnLine(w.line), door, w.to}, func() { t.enter(w.to) })
		} else {
			t.enter(w.to)
		}
	}
	t.take(room.Items, at)
	for _, spawn := range room.Monsters {
		t.meet(spawn, room.Safe, at)
	}
}

func (t *playthrough) meet(spawn content.Spawn, isSafe bool, at Position) {
	c := t.Monsters[spawn.Kind]
	if t.achieve(milestone{meet, c.ID}) {
		for _, shop := range c.Shops {
			t.receive(slices.Concat(shop.Sells, shop.SellsOnce)...)
		}
	}
	if c.Peaceful || !c.Aggressive || isSafe {
		t.achieve(milestone{talkTo, c.ID})
	}
	if !c.Peaceful && (!isSafe || c.Wanders) {
		t.take(spawn.Carries, at)
		if t.achieve(milestone{loot, c.ID}) {
			t.take(c.Loot, at)
		}
		t.slay(c)
	}
}

func (t *playthrough) slay(c *content.MonsterKind) {
	for c != nil && t.achieve(milestone{slay, c.ID}) && slices.Contains(c.Moves, content.Call) {
		c = t.Monsters[c.Calls]
	}
}

func (t *playthrough) take(things []content.Placement, at Position) {
	for _, thing := range things {
		item := t.Items[thing.Kind]
		if to, isPortal := t.portals[item.ID]; isPortal {
			t.enter(to)
		}
		if !item.Fixed {
			t.receive(item.ID)
		}
		if item.Lid != nil && item.Lid.State == content.Locked {
			t.unlock(lockedDoor{at, item.Lid, -1}, func() { t.take(thing.Inside, at) })
		} else {
			t.take(thing.Inside, at)
		}
	}
}

func (t *playthrough) receive(items ...string) {
	for _, id := range items {
		t.achieve(milestone{hold, id})
	}
}

func (t *playthrough) unlock(l lockedDoor, then func()) {
	key := milestone{hold, l.door.Key}
	if key.id != "" && !t.done[key] {
		t.locks = append(t.locks, l)
	}
	t.after(key, then)
}

// advance begins a stage of a quest; -1 is the wait to be given it.
func (t *playthrough) advance(quest, stage int) {
	q := t.Quests[quest]
	var needs []milestone
	switch {
	case stage < 0:
		needs = append(needs, milestone{meet, q.Giver}, milestone{talkTo, q.Giver})
		for _, id := range q.After {
			needs = append(needs, milestone{finish, id})
		}
	case stage == len(q.Stages):
		t.achieve(milestone{finish, q.ID})
		t.receive(q.Reward.Items...)
		return
	default:
		s := q.Stages[stage]
		if s.Goal == content.Deliver {
			t.receive(s.Target)
		}
		needs = []milestone{{goalActions[s.Goal], s.Target}, {meet, s.To}, {talkTo, s.To}}
		if s.Goal == content.Talk {
			needs = append(needs, milestone{talkTo, s.Target})
		}
	}
	t.await(quest, stage, needs)
}

var goalActions = map[content.Goal]action{
	content.Slay: slay, content.Fetch: hold, content.Deliver: hold, content.Visit: enter, content.Talk: meet, content.Flag: earnFlag,
}

func (t *playthrough) await(quest, stage int, needs []milestone) {
	if len(needs) == 0 {
		t.advance(quest, stage+1)
		return
	}
	t.blockers[quest] = blocker{stage, needs[0]}
	t.after(needs[0], func() { t.await(quest, stage, needs[1:]) })
}
