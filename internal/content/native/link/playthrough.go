package link

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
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
	at      decode.Position
	door    *content.Door
	farRoom int // the room, or -1 for a lid
}

// A blocker is the last thing that a quest waited for.
type blocker struct {
	stage int // -1 before the first
	need  milestone
}

func (r *Realm) playThrough() *playthrough {
	play := &playthrough{
		Realm: r, entered: make([]bool, len(r.Rooms)), blockers: make([]blocker, len(r.Quests)),
		questRooms: make(map[content.RoomID]bool), done: make(map[milestone]bool), waiting: make(map[milestone][]func()),
	}
	for i, q := range r.Quests {
		for _, s := range q.Stages {
			if s.Goal == content.Visit {
				play.questRooms[content.RoomID(s.Target)] = true
			}
		}
		play.advance(i, -1)
	}
	play.receive(r.Kit...)
	play.applyScripts()
	for _, room := range r.entrances {
		play.enter(room)
	}
	for play.enter(r.Start); len(play.toVisit)+len(play.toDo) > 0; {
		if last := len(play.toVisit) - 1; last >= 0 {
			room := play.toVisit[last]
			play.toVisit = play.toVisit[:last]
			play.visit(room)
		} else {
			next := play.toDo[0]
			play.toDo = play.toDo[1:]
			next()
		}
	}
	return play
}

// achieve reports whether the feat is new.
func (play *playthrough) achieve(f milestone) bool {
	if play.done[f] {
		return false
	}
	play.done[f] = true
	play.toDo = append(play.toDo, play.waiting[f]...)
	delete(play.waiting, f)
	return true
}

// after does something once a feat is done. An empty id is an error already reported, and holds nothing up.
func (play *playthrough) after(f milestone, do func()) {
	if play.done[f] || f.id == "" {
		play.toDo = append(play.toDo, do)
	} else {
		play.waiting[f] = append(play.waiting[f], do)
	}
}

func (play *playthrough) enter(room int) {
	if !play.entered[room] && !play.Rooms[room].Deadly {
		play.entered[room] = true
		play.toVisit = append(play.toVisit, room)
	}
}

func (play *playthrough) visit(number int) {
	room := &play.Rooms[number]
	at := play.defined[roomKind][number].Position
	if play.questRooms[room.ID] {
		play.achieve(milestone{enter, string(room.ID)})
	}
	for i, w := range play.exits[number] {
		if door := room.Exits[i].Door; door != nil && door.State == content.Locked && !play.isOpenedByScript(number, i) {
			play.unlock(lockedDoor{at.OnLine(w.line), door, w.to}, func() { play.enter(w.to) })
		} else {
			play.enter(w.to)
		}
	}
	play.take(room.Items, at)
	for _, spawn := range room.Monsters {
		play.meet(spawn, room.Safe, at)
	}
}

func (play *playthrough) meet(spawn content.Spawn, isSafe bool, at decode.Position) {
	c := play.Monsters[spawn.Kind]
	if play.achieve(milestone{meet, c.ID}) {
		for _, shop := range c.Shops {
			play.receive(slices.Concat(shop.Sells, shop.SellsOnce)...)
		}
	}
	if c.Peaceful || !c.Aggressive || isSafe {
		play.achieve(milestone{talkTo, c.ID})
	}
	if !c.Peaceful && (!isSafe || c.Wanders) {
		play.take(spawn.Carries, at)
		if play.achieve(milestone{loot, c.ID}) {
			play.take(c.Loot, at)
		}
		play.slay(c)
	}
}

func (play *playthrough) slay(c *content.MonsterKind) {
	for c != nil && play.achieve(milestone{slay, c.ID}) && slices.Contains(c.Moves, content.Call) {
		c = play.Monsters[c.Calls]
	}
}

func (play *playthrough) take(things []content.Placement, at decode.Position) {
	for _, thing := range things {
		item := play.Items[thing.Kind]
		if to, isPortal := play.portals[item.ID]; isPortal {
			play.enter(to)
		}
		if !item.Fixed {
			play.receive(item.ID)
		}
		if item.Lid != nil && item.Lid.State == content.Locked {
			play.unlock(lockedDoor{at, item.Lid, -1}, func() { play.take(thing.Inside, at) })
		} else {
			play.take(thing.Inside, at)
		}
	}
}

func (play *playthrough) receive(items ...string) {
	for _, id := range items {
		play.achieve(milestone{hold, id})
	}
}

func (play *playthrough) unlock(l lockedDoor, then func()) {
	key := milestone{hold, l.door.Key}
	if key.id != "" && !play.done[key] {
		play.locks = append(play.locks, l)
	}
	play.after(key, then)
}

// advance begins a stage of a quest; -1 is the wait to be given it.
func (play *playthrough) advance(quest, stage int) {
	q := play.Quests[quest]
	var needs []milestone
	switch {
	case stage < 0:
		needs = append(needs, milestone{meet, q.Giver}, milestone{talkTo, q.Giver})
		for _, id := range q.After {
			needs = append(needs, milestone{finish, id})
		}
	case stage == len(q.Stages):
		play.achieve(milestone{finish, q.ID})
		play.receive(q.Reward.Items...)
		return
	default:
		s := q.Stages[stage]
		if s.Goal == content.Deliver {
			play.receive(s.Target)
		}
		needs = []milestone{{goalActions[s.Goal], s.Target}, {meet, s.To}, {talkTo, s.To}}
		if s.Goal == content.Talk {
			needs = append(needs, milestone{talkTo, s.Target})
		}
	}
	play.await(quest, stage, needs)
}

var goalActions = map[content.Goal]action{
	content.Slay: slay, content.Fetch: hold, content.Deliver: hold, content.Visit: enter, content.Talk: meet, content.Flag: earnFlag,
}

func (play *playthrough) await(quest, stage int, needs []milestone) {
	if len(needs) == 0 {
		play.advance(quest, stage+1)
		return
	}
	play.blockers[quest] = blocker{stage, needs[0]}
	play.after(needs[0], func() { play.await(quest, stage, needs[1:]) })
}
