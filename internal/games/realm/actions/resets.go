package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// Room returns a room's state, after fitting it to the latest edit and carrying out any resets that are due. A room
// does nothing while nobody is near it, and catches up here.
func (r *Realm) Room(id content.RoomID) *state.Room {
	room := r.Ensure(id)
	r.Charge(2*state.LookupWork + len(room.SpawnPoints)/4)
	if !r.IsFitted(room) {
		r.fit(room)
	}
	area := room.Area
	clock := &room.Resets
	if clock.RestockAt != 0 && r.IsResetDue(area, clock.RestockAt, area.BusyRestock) {
		room.Resets.RestockAt = 0
		room.Taken = nil
		r.restock(room)
	}
	if clock.DoorsAt != 0 && r.IsResetDue(area, clock.DoorsAt, area.BusyReset) {
		r.resetDoors(room)
	}
	if room.Maze > 0 && r.IsResetDue(area, room.ShuffleAt, area.BusyReset) && len(r.Near(id)) == 0 {
		r.shuffle(room)
	}
	allowance := state.MaxPerReset
	for i, point := range room.SpawnPoints {
		if point.Monster == nil && r.IsResetDue(area, point.RespawnAt, area.BusyReset) && len(room.Monsters) < content.MaxMonsters {
			r.spawn(point, room.Room.Monsters[i].Carries, &allowance, true)
		}
	}
	if room.Program != nil && (clock.ScriptDigest != room.Program.Digest || r.IsResetDue(area, clock.ScriptAt, area.BusyReset)) {
		clock.ScriptDigest = room.Program.Digest
		clock.ScriptAt = r.NextReset(room)
		r.Scripts.Queue(Call{Owner: state.RoomOwner(id), Handler: content.OnReset, Room: id})
		TellTriggers(r, Happening{Event: dg.Reset, Room: id})
	} else if room.Program == nil && room.Triggers != nil && r.IsResetDue(area, clock.ScriptAt, area.BusyReset) {
		clock.ScriptAt = r.NextReset(room)
		TellTriggers(r, Happening{Event: dg.Reset, Room: id})
	}
	return room
}

// startScript queues a monster's on_reset if its script is new or has been edited. Otherwise a monster that is never
// slain would never run the on_reset of an edited script.
func (r *Realm) startScript(m *state.Monster) {
	if program := m.Prototype().Program; program != nil && program.Digest != m.ScriptDigest {
		m.ScriptDigest = program.Digest
		r.Scripts.Queue(Call{Owner: m.Owner(), Handler: content.OnReset})
	}
}

// spawn makes the monster of a spawn point, with its kind's loot and any other things. It makes no more things than the allowance.
func (r *Realm) spawn(point *state.SpawnPoint, others []content.Placement, allowance *int, isAnnounced bool) *state.Monster {
	kind := r.Catalog.Monsters[point.Kind]
	fighter := game.NewMonster(kind, 0, r.Dice.Split())
	var carries []game.Thing
	for _, placement := range slices.Concat(others, kind.Loot) {
		thing, isMade := r.makePlacement(placement, allowance)
		if isMade {
			carries = append(carries, thing)
			r.Placed.Add(thing, 1) // The limit of the next placement must count this one.
		}
	}
	for _, thing := range carries {
		r.Placed.Add(thing, -1)
	}
	m := r.AddMonster(point, fighter, carries)
	if isAnnounced && point.Home.LastPulse != 0 {
		r.announce(point.Home, r.Words.Text("monster_enters_room", "monster", kind.Noun(), "way", ""))
	}
	r.startScript(m)
	TellTriggers(r, Happening{Event: dg.Load, Room: m.Room, Actor: Monster(m)})
	return m
}

// resetDoors resets a room's doors on both sides. It leaves alone any door that has a hero beside it.
func (r *Realm) resetDoors(room *state.Room) {
	if len(r.Near(room.ID)) > 0 {
		return
	}
	isAnyLeft := false
	for i := range room.Exits {
		exit := &room.Exits[i]
		if exit.Door == nil {
			continue
		}
		r.Charge(2*state.LookupWork + len(exit.Room().Exits)/8)
		if len(r.Near(exit.To)) > 0 {
			_, isChanged := room.Doors[exit.Verb]
			isAnyLeft = isAnyLeft || isChanged
			continue
		}
		delete(room.Doors, exit.Verb)
		far := r.Peek(exit.To)
		back := state.OtherSide(room.Room, exit, r.Shuffled(exit.Room()))
		if far != nil && back != nil {
			delete(far.Doors, back.Verb)
			r.MarkChanged(far) // The two sides are saved together, so that a crash cannot leave them different.
			r.MarkChanged(room)
		}
	}
	if !isAnyLeft {
		room.Doors = nil
		room.Resets.DoorsAt = 0
	}
}

// shuffle gives a room of a maze a copy of its content, whose exits lie in other directions.
func (r *Realm) shuffle(room *state.Room) {
	ways := slices.Clone(content.MazeWays[:room.Maze])
	for i := range ways {
		j := r.Dice.Roll(i, len(ways)-1)
		ways[i], ways[j] = ways[j], ways[i]
	}
	r.Charge(state.ThingWork * len(room.Exits))
	room.Room = r.Layout.Room(room.ID).Shuffled(ways)
	state.ApplyExitEdits(r.State, room)
	room.Doors = nil
	room.ShuffleAt = r.NextReset(room)
}

// makePlacement makes the thing that a placement calls for, unless its chance, its limit or the allowance forbids that. It
// adds nothing to the tally.
func (r *Realm) makePlacement(p content.Placement, allowance *int) (thing game.Thing, isMade bool) {
	if *allowance == 0 {
		return thing, false
	}
	*allowance--
	isAtLimit := p.Limit > 0 && r.Placed[p.Kind] >= p.Limit
	if isAtLimit || (p.Chance > 0 && r.Dice.Roll(1, 100) > p.Chance) {
		r.Charge(state.LookupWork)
		return thing, false
	}
	thing = r.NewThing(p.Kind)
	thing.Placed = true
	var contents []game.Thing
	for _, inside := range p.Inside {
		one, isMade := r.makePlacement(inside, allowance)
		if isMade {
			contents = append(contents, one)
		}
	}
	return state.WithContents(thing, contents), true
}

// restock puts back the room's own things, and refills those that are containers. It leaves out the things in Room.Taken.
func (r *Realm) restock(room *state.Room) {
	taken := state.TallyOf(room.Taken)
	present := make(map[string][]int)
	for i := range room.Floor {
		present[room.Floor[i].Kind] = append(present[room.Floor[i].Kind], i)
	}
	r.Charge(2 * len(room.Floor))
	allowance := state.MaxPerReset
	for _, p := range room.Items {
		if places := present[p.Kind]; len(places) > 0 {
			present[p.Kind] = places[1:]
			r.refill(room, &room.Floor[places[0]], p, taken, &allowance)
			continue
		}
		if taken.Spend(p.Kind) {
			continue
		}
		thing, isMade := r.makePlacement(p, &allowance)
		if !isMade {
			r.ScheduleRestock(room)
			continue
		}
		r.PlaceByReset(room, state.FloorThing{Thing: thing})
		TellTriggers(r, Happening{Event: dg.Load, Room: room.ID, Thing: thing})
		if room.LastPulse != 0 {
			r.announce(room, r.Words.Text("item_restocked", "item", r.nounOf(thing)))
		}
	}
}

// refill puts back what a container lacks. It shuts the lid only when no hero is there to see that.
func (r *Realm) refill(room *state.Room, container *state.FloorThing, p content.Placement, taken state.Tally, allowance *int) {
	item := r.Catalog.Item(p.Kind)
	if item.Holds == 0 {
		return
	}
	r.Placed.Add(container.Thing, -1)
	contents := state.Contents(container.Thing)
	present := make(map[string]int)
	for _, t := range contents {
		present[t.Kind]++
	}
	r.Charge(len(contents) + len(p.Inside))
	for _, inside := range p.Inside {
		if present[inside.Kind] > 0 {
			present[inside.Kind]--
			continue
		}
		if taken.Spend(inside.Kind) {
			continue
		}
		thing, isMade := r.makePlacement(inside, allowance)
		if isMade && len(contents) < content.MaxThings {
			contents = append(contents, thing)
		} else {
			r.ScheduleRestock(room)
		}
	}
	container.Thing = state.WithContents(container.Thing, contents)
	if item.Lid != nil && state.LidState(container.Thing) != item.Lid.State {
		if len(r.Near(room.ID)) > 0 {
			r.ScheduleRestock(room)
		} else {
			container.Thing = state.WithLidState(container.Thing, item.Lid.State)
		}
	}
	r.Placed.Add(container.Thing, 1)
}
