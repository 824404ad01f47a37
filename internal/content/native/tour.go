package native

import (
	"slices"

	"catacomb/internal/content"
)

// A feat is something that a hero can come to do.
type feat struct {
	deed deed
	id   string
}

type deed int

const (
	meet    deed = iota // a monster
	slay                // a monster
	loot                // a monster, which one that is called never allows
	address             // a monster, that lets a hero speak
	hold                // an item
	enter               // a room that a quest names
	finish              // a quest
	earn                // a flag
)

// A tour plays the realm as a hero who wins every fight and has every piece of
// luck. Each room and feat is handled once, so it takes linear time.
type tour struct {
	*draft
	entered []bool
	sought  map[content.RoomID]bool // by quests
	done    map[feat]bool
	waiting map[feat][]func()
	toVisit []int
	toDo    []func() // a stack of its own, since a chain of keys may be as long as the realm

	locks  []lock  // that were met before their keys
	stalls []stall // of each quest
}

// A lock is a locked door or lid that a hero has come to.
type lock struct {
	at     position
	door   *content.Door
	beyond int // the room, or -1 for a lid
}

// A stall is the last thing that a quest waited for.
type stall struct {
	stage int // -1 before the first
	need  feat
}

func (d *draft) takeTour() *tour {
	t := &tour{
		draft: d, entered: make([]bool, len(d.rooms)), stalls: make([]stall, len(d.quests)),
		sought: make(map[content.RoomID]bool), done: make(map[feat]bool), waiting: make(map[feat][]func()),
	}
	for i, q := range d.quests {
		for _, s := range q.Stages {
			if s.Goal == content.Visit {
				t.sought[content.RoomID(s.Target)] = true
			}
		}
		t.advance(i, -1)
	}
	t.receive(d.kit...)
	t.takeFromScripts()
	for _, room := range d.entrances {
		t.enter(room)
	}
	for t.enter(d.start); len(t.toVisit)+len(t.toDo) > 0; {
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
func (t *tour) achieve(f feat) bool {
	if t.done[f] {
		return false
	}
	t.done[f] = true
	t.toDo = append(t.toDo, t.waiting[f]...)
	delete(t.waiting, f)
	return true
}

// after does something once a feat is done. An empty id is an error already reported, and holds nothing up.
func (t *tour) after(f feat, do func()) {
	if t.done[f] || f.id == "" {
		t.toDo = append(t.toDo, do)
	} else {
		t.waiting[f] = append(t.waiting[f], do)
	}
}

func (t *tour) enter(room int) {
	if !t.entered[room] && !t.rooms[room].Deadly {
		t.entered[room] = true
		t.toVisit = append(t.toVisit, room)
	}
}

func (t *tour) visit(number int) {
	room := &t.rooms[number]
	at := t.defined[roomKind][number].position
	if t.sought[room.ID] {
		t.achieve(feat{enter, string(room.ID)})
	}
	for i, w := range t.ways[number] {
		if door := room.Exits[i].Door; door != nil && door.State == content.Locked && !t.isOpenedByScript(number, i) {
			t.unlock(lock{at.on(w.line), door, w.to}, func() { t.enter(w.to) })
		} else {
			t.enter(w.to)
		}
	}
	t.take(room.Items, at)
	for _, spawn := range room.Monsters {
		t.meet(spawn, room.Safe, at)
	}
}

func (t *tour) meet(spawn content.Spawn, isSafe bool, at position) {
	c := t.creatures[spawn.Kind]
	if t.achieve(feat{meet, c.ID}) {
		for _, shop := range c.Shops {
			t.receive(slices.Concat(shop.Sells, shop.SellsOnce)...)
		}
	}
	if c.Peaceful || !c.Aggressive || isSafe {
		t.achieve(feat{address, c.ID})
	}
	if !c.Peaceful && (!isSafe || c.Wanders) {
		t.take(spawn.Carries, at)
		if t.achieve(feat{loot, c.ID}) {
			t.take(c.Loot, at)
		}
		t.slay(c)
	}
}

func (t *tour) slay(c *content.MonsterKind) {
	for c != nil && t.achieve(feat{slay, c.ID}) && slices.Contains(c.Moves, content.Call) {
		c = t.creatures[c.Calls]
	}
}

func (t *tour) take(things []content.Placement, at position) {
	for _, thing := range things {
		item := t.items[thing.Kind]
		if to, isPortal := t.portals[item.ID]; isPortal {
			t.enter(to)
		}
		if !item.Fixed {
			t.receive(item.ID)
		}
		if item.Lid != nil && item.Lid.State == content.Locked {
			t.unlock(lock{at, item.Lid, -1}, func() { t.take(thing.Inside, at) })
		} else {
			t.take(thing.Inside, at)
		}
	}
}

func (t *tour) receive(items ...string) {
	for _, id := range items {
		t.achieve(feat{hold, id})
	}
}

func (t *tour) unlock(l lock, then func()) {
	key := feat{hold, l.door.Key}
	if key.id != "" && !t.done[key] {
		t.locks = append(t.locks, l)
	}
	t.after(key, then)
}

// advance begins a stage of a quest; -1 is the wait to be given it.
func (t *tour) advance(quest, stage int) {
	q := t.quests[quest]
	var needs []feat
	switch {
	case stage < 0:
		needs = append(needs, feat{meet, q.Giver}, feat{address, q.Giver})
		for _, id := range q.After {
			needs = append(needs, feat{finish, id})
		}
	case stage == len(q.Stages):
		t.achieve(feat{finish, q.ID})
		t.receive(q.Reward.Items...)
		return
	default:
		s := q.Stages[stage]
		if s.Goal == content.Deliver {
			t.receive(s.Target)
		}
		needs = []feat{{deeds[s.Goal], s.Target}, {meet, s.To}, {address, s.To}}
		if s.Goal == content.Talk {
			needs = append(needs, feat{address, s.Target})
		}
	}
	t.await(quest, stage, needs)
}

var deeds = map[content.Goal]deed{
	content.Slay: slay, content.Fetch: hold, content.Deliver: hold, content.Visit: enter, content.Talk: meet, content.Flag: earn,
}

func (t *tour) await(quest, stage int, needs []feat) {
	if len(needs) == 0 {
		t.advance(quest, stage+1)
		return
	}
	t.stalls[quest] = stall{stage, needs[0]}
	t.after(needs[0], func() { t.await(quest, stage, needs[1:]) })
}
