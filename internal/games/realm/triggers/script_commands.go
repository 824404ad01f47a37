package triggers

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// This file has the commands that only a trigger can give, such as %load% and %teleport%.

const (
	// commandWork is the price of finding a command.
	commandWork = 50
	// maxNesting is how many commands can be inside one another, as in "at 1 force guard at 2 look".
	maxNesting = 4
	// maxRemembered is how many heroes a monster remembers. It forgets the earliest first.
	maxRemembered = 20
)

func (x *execution) Do(line string) {
	word, rest := dg.CutWord(line)
	action := dg.ActionFor(strings.ToLower(word))
	if action == "" {
		x.DoTyped(line)
		return
	}
	x.Charge(commandWork)
	if x.nesting >= maxNesting || x.Status() == dg.MustStop {
		return
	}
	x.nesting++
	doAction(x, action, strings.TrimSpace(rest))
	x.nesting--
	// The action may have set off another trigger that changed this one's owner.
	x.isMemoryCached = false
}

func doAction(x *execution, action, rest string) {
	first, others := dg.CutWord(rest)
	switch action {
	case "send", "echo", "echoaround", "asound", "zoneecho", "recho":
		narrate(x, action, rest)
	case "load":
		load(x, strings.ToLower(first), others)
	case "purge":
		purge(x, first)
	case "force":
		forceAll(x, first, others)
	case "teleport":
		teleport(x, first, others)
	case "damage":
		damage(x, first, dg.ToInt(others))
	case "door":
		editExit(x, first, others)
	case "at":
		at(x, first, others)
	case "transform":
		transform(x, dg.ToInt(first))
	case "move":
		moveThings(x, first, others)
	case "timer":
		if x.owner.thing != 0 {
			x.setTimer(dg.ToInt(first))
		}
	case "attach", "detach":
		attach(x, action == "attach", first, others)
	case "dg_cast":
		cast(x, rest)
	case "dg_affect":
		affect(x, first, others)
	default:
		if x.owner.Monster != nil && !x.isDeath {
			doMonsterAction(x, action, first)
		}
	}
}

func doMonsterAction(x *execution, action, target string) {
	switch action {
	case "goto":
		if to := x.findRoom(target); to != nil {
			actions.Transfer(x.realm, x.owner.Actor, to.ID)
		}
	case "kill", "junk":
		doAsMonster(x, action, target)
	case "follow":
		actions.Follow(x.realm, x.owner.Monster, x.findActor(target).Actor)
	case "hunt":
		x.remember(x.owner, func(memory *dg.Memory) { memory.Hunted = x.idOf(x.findActor(target)) })
	case "remember":
		if id := x.idOf(x.findActor(target)); id != 0 {
			x.remember(x.owner, func(memory *dg.Memory) {
				memory.Remembered = append(slices.Clone(memory.Remembered[max(0, len(memory.Remembered)+1-maxRemembered):]), id)
			})
		}
	case "forget":
		forget(x, x.owner, x.idOf(x.findActor(target)))
	}
}

func forget(x *execution, monster subject, id dg.ID) {
	x.remember(monster, func(memory *dg.Memory) {
		memory.Remembered = slices.DeleteFunc(slices.Clone(memory.Remembered), func(other dg.ID) bool { return other == id })
	})
}

// targets returns the actor that a word means, or for "all" everyone else in the room.
func targets(x *execution, word string) []actions.Actor {
	if strings.EqualFold(word, "all") {
		return slices.DeleteFunc(x.people(x.here()), func(a actions.Actor) bool { return a == x.owner.Actor })
	}
	if s := x.findActor(word); s.isActor() {
		return []actions.Actor{s.Actor}
	}
	x.slip("nobody is called %.40q", word)
	return nil
}

// forEachTarget acts on each of the targets that is still in the realm when its turn comes.
func forEachTarget(x *execution, word string, act func(actions.Actor)) {
	for _, a := range targets(x, word) {
		if x.realm.IsPresent(a) && !x.isOverLimit() {
			x.Charge(state.MonsterWork)
			act(a)
		}
	}
}

func forceAll(x *execution, whom, line string) {
	forEachTarget(x, whom, func(a actions.Actor) {
		if a.Hero != nil {
			force(x, a.Hero, line)
			return
		}
		forced := &execution{Engine: x.Engine, owner: subject{Actor: a}, trigger: x.trigger, run: x.run, nesting: x.nesting}
		forced.Do(line)
	})
}

func teleport(x *execution, whom, where string) {
	where, _ = dg.CutWord(where)
	to := x.findRoom(where)
	if to == nil {
		x.slip("there is no room %.40q", where)
		return
	}
	forEachTarget(x, whom, func(a actions.Actor) {
		if actions.Transfer(x.realm, a, to.ID) {
			x.fire(ofRoom(x.Engine, nil, x.realm.Room(to.ID), dg.Enter), x.isLucky, "actor", x.actorRef(a), "direction", "none")
		}
	})
}

func damage(x *execution, whom string, amount int) {
	forEachTarget(x, whom, func(a actions.Actor) { actions.Injure(x.realm, a, amount) })
}

// at carries out a command in another room. A monster goes there for the moment, unless it is fighting.
func at(x *execution, where, line string) {
	r := x.realm
	there := x.findRoom(where)
	if there == nil {
		x.slip("there is no room %.40q", where)
		return
	}
	before := x.elsewhere
	defer func() { x.elsewhere = before }()
	m := x.owner.Monster
	if m == nil || m.IsFighting() || m.IsGone() {
		x.elsewhere = there.ID
		x.Do(line)
		return
	}
	home := r.Room(m.Room)
	visited := r.Room(there.ID)
	if m.IsGone() {
		return
	}
	r.MoveMonster(m, visited)
	x.Do(line)
	if !m.IsGone() && m.Room == there.ID && !m.IsFighting() {
		r.MoveMonster(m, home)
	}
}

// load makes a monster or a thing. What follows the number says which room a monster is put in, or who or what gets a thing.
func load(x *execution, sort, rest string) {
	r := x.realm
	vnum, target := dg.CutWord(rest)
	kind := r.Layout.Realm.MonsterByVnum(dg.ToInt(vnum))
	item := r.Layout.Realm.ItemByVnum(dg.ToInt(vnum))
	switch {
	case sort != "" && strings.HasPrefix("mob", sort) && kind != nil && dg.IsNumber(vnum):
		room := x.here()
		if there := r.Layout.RoomByVnum(dg.ToInt(target)); dg.IsNumber(target) && there != nil {
			room = r.Room(there.ID)
		}
		if m := actions.LoadMonster(r, room, kind); m != nil {
			x.run.Set("lastloaded", x.actorRef(actions.Monster(m)))
			actions.Redraw(r, room.ID)
		}
	case sort != "" && strings.HasPrefix("obj", sort) && item != nil && dg.IsNumber(vnum):
		thing := r.NewThing(item.ID)
		holder, room := deliver(x, thing, target)
		x.run.Set("lastloaded", x.refTo(thing.ID, room))
		actions.TellTriggers(r, actions.Happening{Event: dg.Load, Room: room, Thing: thing, Target: holder})
	default:
		x.slip("there is no %.10s %.20s to load", sort, vnum)
	}
}

// deliver puts a new thing where a load asks for it, and returns who has it and in which room. A thing that fits nowhere else falls.
func deliver(x *execution, thing game.Thing, target string) (holder actions.Actor, room content.RoomID) {
	r := x.realm
	name, position := dg.CutWord(target)
	item := r.Catalog.Item(thing.Kind)
	floor := x.here()
	switch {
	case name != "":
		holder = x.findActor(name).Actor
	case !item.Fixed && !x.isDeath:
		holder = x.owner.Actor
	}
	if h := holder.Hero; h != nil && positionCalled(position).slot != "" && actions.Equip(r, h, thing) {
		return holder, holder.Room()
	}
	if holder != (actions.Actor{}) && r.IsPresent(holder) {
		if actions.Hand(r, holder, thing) {
			return holder, holder.Room()
		}
		floor = r.Room(holder.Room())
	} else if p, isFound := x.findThing(name); isFound && hasRoomInside(r, p) {
		x.rewrite(p, state.WithContents(p.Thing, append(state.Contents(p.Thing), thing)))
		return p.holder, p.room.ID
	}
	putOnFloor(x, floor, thing)
	return actions.Actor{}, floor.ID
}

func hasRoomInside(r *actions.Realm, p place) bool {
	count, depth := state.CountNested(p.outermost)
	return r.Catalog.Item(p.Kind).Holds > 0 && count <= content.MaxThings && depth < content.MaxNesting
}

func putOnFloor(x *execution, room *state.Room, thing game.Thing) {
	if len(room.Floor) < state.MaxInSight {
		x.realm.AddScriptMade(room, thing)
		actions.Redraw(x.realm, room.ID)
	}
}

// purge destroys a monster or a thing. With no name, it clears the room of other monsters and of things.
func purge(x *execution, name string) {
	r := x.realm
	if name == "" {
		room := x.here()
		for _, m := range slices.Clone(room.Monsters) {
			if m != x.owner.Monster && m.Leader.Hero == 0 {
				r.History.PassOn(r.State, m.Carries...)
				actions.Purge(r, m)
			}
		}
		for _, t := range x.floorOf(room) {
			if t.ID != x.owner.thing && !x.isOverLimit() {
				x.Charge(state.ThingWork + len(room.Floor)/8)
				x.destroy(place{Thing: t, outermost: t, room: room})
			}
		}
		return
	}
	switch s := x.find(name); {
	case s.Monster != nil:
		r.History.PassOn(r.State, s.Monster.Carries...)
		actions.Purge(r, s.Monster)
	case s.thing != 0:
		if p, isFound := x.locate(s.thing); isFound {
			x.destroy(p)
			x.isOver = x.isOver || s.thing == x.owner.thing
		}
	}
}

// transform turns the monster or item that runs the trigger into the kind with a vnum, and keeps its triggers attached.
// As in tbaMUD, a monster keeps its present health, unless the script writes the vnum with a minus sign.
func transform(x *execution, vnum int) {
	r := x.realm
	ids := x.triggerIDs(x.owner)
	kind := r.Layout.Realm.MonsterByVnum(max(vnum, -vnum))
	item := r.Layout.Realm.ItemByVnum(vnum)
	switch {
	case x.owner.Monster != nil && kind != nil && !x.isDeath:
		actions.Transform(r, x.owner.Monster, kind, vnum > 0)
	case x.owner.thing != 0 && item != nil:
		p, isFound := x.locate(x.owner.thing)
		if !isFound || item.Holds == 0 && len(state.Contents(p.Thing)) > 0 {
			return
		}
		changed := state.WithContents(r.NewThing(item.ID), state.Contents(p.Thing))
		changed.ID = p.ID
		changed.Bound = p.Bound
		changed.Placed = p.Placed
		changed.Memory = p.Memory
		x.rewrite(p, changed)
	default:
		x.slip("there is no %d to turn into", vnum)
		return
	}
	x.setTriggers(x.owner, ids)
}

// moveThings puts the owner, if it is a thing, on the floor of another room. A room moves the things on its floor that a word means.
func moveThings(x *execution, first, second string) {
	moved := []game.Thing{{ID: x.owner.thing}}
	where := first
	if x.owner.thing == 0 {
		moved = x.thingsCalled(first, x.floorOf(x.here()))
		where = second
	}
	to := x.findRoom(where)
	for i := 0; i < len(moved) && to != nil && !x.isOverLimit(); i++ {
		room := x.realm.Room(to.ID)
		if p, isFound := x.locate(moved[i].ID); isFound && isMovable(p) && len(room.Floor) < content.MaxThings {
			x.realm.AddToFloor(room, state.FloorThing{Thing: x.seize(p)})
			x.refTo(p.ID, room.ID)
		}
	}
}

// isMovable is false of a corpse, which would never rot on another floor.
func isMovable(p place) bool { return !p.Bound && p.Kind != content.CorpseID }

// attach adds a trigger to whatever has an ID, or takes one or all of its triggers away. Heroes have none.
func attach(x *execution, isAdding bool, which, id string) {
	target := dg.ParseID(id)
	s := x.resolve(target)
	trigger := x.realm.Layout.Realm.TriggerByVnum(dg.ToInt(which))
	if s.isZero() || s.Hero != nil {
		return
	}
	ids := slices.Clone(x.triggerIDs(s))
	if isAdding {
		if trigger != nil && len(ids) < content.MaxTriggers && !slices.Contains(ids, trigger.ID) {
			x.setTriggers(s, append(ids, trigger.ID))
		}
		return
	}
	x.setTriggers(s, slices.DeleteFunc(ids, func(attached string) bool {
		if !strings.EqualFold(which, "all") && (trigger == nil || attached != trigger.ID) {
			return false
		}
		x.cancel(attachment{target, attached})
		x.isOver = x.isOver || target == x.Self() && attached == x.trigger.ID
		return true
	}))
}
