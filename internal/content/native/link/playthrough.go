package link

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/native/decode"
)

// A milestone is an action that a hero may become able to do, together with the id of what it is done to.
type milestone struct {
	action action
	id     string
}

type action int

const (
	// meet is to be in a room with a monster.
	meet action = iota
	// slay is to defeat a monster.
	slay
	// loot is to take what a monster drops. A monster that another has called drops nothing.
	loot
	// talkTo is to speak to a monster that does not attack first.
	talkTo
	// hold is to get an item.
	hold
	// enter is to stand in a room that a quest names.
	enter
	// finish is to complete a quest.
	finish
	// earnFlag is to have a script set a flag on the hero.
	earnFlag
)

// A playthrough plays the realm as a hero who wins every fight and is always lucky. It handles each room and each
// milestone once, so it takes linear time.
type playthrough struct {
	*Realm
	entered []bool
	// questRooms has the rooms that some quest asks a hero to visit.
	questRooms map[content.RoomID]bool
	done       map[milestone]bool
	waiting    map[milestone][]func()
	toVisit    []int
	// toDo is a queue that takes the place of recursion, since a chain of keys may be as long as the realm.
	toDo []func()

	// locks has the doors and lids that the hero came to before having their keys.
	locks []lockedDoor
	// blockers[q] is the last milestone that Quests[q] waited for.
	blockers []blocker
}

// A lockedDoor is a locked door or lid that a hero has come to.
type lockedDoor struct {
	at   decode.Position
	door *content.Door
	// farRoom is the number of the room behind the door, or -1 for a lid.
	farRoom int
}

// A blocker is a milestone that a stage of a quest waits for.
type blocker struct {
	// stage is -1 while the quest has not been given.
	stage int
	need  milestone
}

func (r *Realm) playThrough() *playthrough {
	play := &playthrough{
		Realm: r, entered: make([]bool, len(r.Rooms)), blockers: make([]blocker, len(r.Quests)),
		questRooms: make(map[content.RoomID]bool), done: make(map[milestone]bool), waiting: make(map[milestone][]func()),
	}
	for i, q := range r.Quests {
		for _, s := range q.Stages {
			if goalActions[s.Goal] == enter {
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
	play.enter(r.Start)
	for len(play.toVisit)+len(play.toDo) > 0 {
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

// achieve records a milestone, queues the work that waited for it, and reports whether the milestone is new.
func (play *playthrough) achieve(m milestone) bool {
	if play.done[m] {
		return false
	}
	play.done[m] = true
	play.toDo = append(play.toDo, play.waiting[m]...)
	delete(play.waiting, m)
	return true
}

// after runs do once a milestone is reached. An empty id comes from an error that is already reported, so nothing waits for it.
func (play *playthrough) after(m milestone, do func()) {
	if play.done[m] || m.id == "" {
		play.toDo = append(play.toDo, do)
	} else {
		play.waiting[m] = append(play.waiting[m], do)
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
	monster := play.Monsters[spawn.Kind]
	if play.achieve(milestone{meet, monster.ID}) {
		for _, shop := range monster.Shops {
			play.receive(slices.Concat(shop.Sells, shop.SellsOnce)...)
		}
	}
	if monster.Peaceful || !monster.Aggressive || isSafe {
		play.achieve(milestone{talkTo, monster.ID})
	}
	if !monster.Peaceful && (!isSafe || monster.Wanders) {
		play.take(spawn.Carries, at)
		if play.achieve(milestone{loot, monster.ID}) {
			play.take(monster.Loot, at)
		}
		play.slay(monster)
	}
}

// slay defeats a monster, and in turn each monster that is called to the fight.
func (play *playthrough) slay(monster *content.MonsterKind) {
	for monster != nil && play.achieve(milestone{slay, monster.ID}) && play.summons(monster) {
		monster = play.Monsters[monster.Calls]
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

// advance begins a stage of a quest. Stage -1 waits until the hero can be given the quest.
func (play *playthrough) advance(quest, stage int) {
	q := play.Quests[quest]
	var needs []milestone
	switch {
	case stage < 0:
		needs = append(needs, milestone{meet, q.Giver}, milestone{talkTo, q.Giver}, milestone{hold, q.Requires})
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
	content.Get: hold, content.Find: meet, content.Rescue: meet, content.Clear: enter,
}

// await waits for each milestone in turn, and then begins the quest's next stage.
func (play *playthrough) await(quest, stage int, needs []milestone) {
	if len(needs) == 0 {
		play.advance(quest, stage+1)
		return
	}
	play.blockers[quest] = blocker{stage, needs[0]}
	play.after(needs[0], func() { play.await(quest, stage, needs[1:]) })
}
