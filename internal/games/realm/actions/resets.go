package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// Room returns a room of the layout, having fitted it to the latest edit and put back whatever is due.
// A room does nothing while nobody is near, and catches up here.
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
	if clock.RelatchAt != 0 && r.IsResetDue(area, clock.RelatchAt, area.BusyReset) {
		r.relatch(room)
	}
	if room.Maze > 0 && r.IsResetDue(area, room.ShuffleAt, area.BusyReset) && len(r.Near(id)) == 0 {
		r.shuffle(room)
	}
	allowance := state.MaxPerReset
	for i, point := range room.SpawnPoints {
		if point.Monster == nil && r.IsResetDue(area, point.RespawnAt, area.BusyReset) && len(room.Monsters) < content.MaxMonsters {
			r.spawn(point, room.Room.Monsters[i].Carries, &allowance)
		}
	}
	if room.Program != nil && (clock.ScriptDigest != room.Program.Digest || r.IsResetDue(area, clock.ScriptAt, area.BusyReset)) {
		clock.ScriptDigest = room.Program.Digest
		clock.ScriptAt = r.NextReset(room)
		r.Scripts.Queue(Call{Owner: state.RoomOwner(id), Handler: content.OnReset, Room: id})
	}
	return room
}

// fit moves a room onto the latest edit. What heroes have left there stays.
func (r *Realm) fit(room *state.Room) {
	room.Room = r.Layout.Room(room.ID)
	room.FittedTo = r.Edition
	room.ShuffleAt = state.AtOnce
	room.ScriptedKinds = nil
	if asked := r.ManualResets(room.Area); room.Resets.Applied != asked {
		r.wipe(room)
		room.Resets.Applied = asked
	}
	r.fitFloor(room)
	clock := &room.Resets
	next := r.NextReset(room)
	digest := state.DigestOf(room.Items)
	switch {
	case clock.ItemsDigest == digest, clock.ItemsDigest == 0 && clock.RestockAt != 0:
	case len(room.Taken) > 0 && !r.IsDraft():
		r.restock(room) // What the edit adds comes now, but what heroes have taken still waits for its reset.
	default:
		clock.RestockAt = state.AtOnce
	}
	clock.ItemsDigest = digest
	// The area may now reset sooner than it did when these times were set.
	clock.RestockAt = min(clock.RestockAt, next)
	clock.RelatchAt = min(clock.RelatchAt, next)
	clock.ScriptAt = min(clock.ScriptAt, next)
	r.fitSpawnPoints(room)
	if r.Fights.In(room.ID) == nil {
		r.refitMonsters(room)
	}
}

// wipe takes a room back to before its first reset. A monster that is fighting stays until the fight is over.
func (r *Realm) wipe(room *state.Room) {
	room.Floor = nil
	room.Latches = nil
	room.Resets = state.ResetClock{RestockAt: state.AtOnce}
	room.LastPulse = 0 // Its monsters then come back unannounced.
	for _, m := range slices.Clone(r.Summoned()) {
		if m.SpawnPoint.Home == room && !m.IsFighting() {
			r.RemoveMonster(m)
		}
	}
	for _, point := range room.SpawnPoints {
		if point.Monster != nil && !point.Monster.IsFighting() {
			r.RemoveMonster(point.Monster)
		}
		point.RespawnAt = 0
	}
}

// fitFloor counts the floor in the new tally, and removes the placed things that no longer belong there.
func (r *Realm) fitFloor(room *state.Room) {
	old := room.Floor
	room.Floor = nil
	r.Charge(len(old) * (1 + len(room.Items)/16))
	for _, f := range old {
		belongs := slices.ContainsFunc(room.Items, func(p content.Placement) bool { return f.Placed && p.Kind == f.Kind })
		if belongs || !f.Placed {
			r.Stock(room, f)
		} else {
			r.SpillContents(room, f.Thing)
		}
	}
}

// fitSpawnPoints keeps each spawn point whose kind the room still has. The monster of any other goes, unless it is fighting.
func (r *Realm) fitSpawnPoints(room *state.Room) {
	unused := room.SpawnPoints
	room.SpawnPoints = make([]*state.SpawnPoint, len(room.Room.Monsters))
	r.Charge(2 * len(room.SpawnPoints))
	for i, spawn := range room.Room.Monsters {
		j := slices.IndexFunc(unused, func(p *state.SpawnPoint) bool { return p.Kind == spawn.Kind })
		if j < 0 {
			room.SpawnPoints[i] = &state.SpawnPoint{Home: room, Kind: spawn.Kind}
			continue
		}
		room.SpawnPoints[i] = unused[j]
		unused[j].RespawnAt = min(unused[j].RespawnAt, r.NextReset(room))
		unused = slices.Delete(unused, j, j+1)
	}
	for _, point := range unused {
		if point.Monster != nil && r.Fights.In(point.Monster.Room) == nil {
			r.replaceMonster(point.Monster)
		}
	}
	for _, point := range room.SpawnPoints {
		if point.Monster != nil && r.Layout.Room(point.Monster.Room) == nil {
			r.replaceMonster(point.Monster)
		}
	}
}

// replaceMonster removes a monster that an edit has outdated, so that its spawn point makes a new one at once.
func (r *Realm) replaceMonster(m *state.Monster) {
	r.RemoveMonster(m)
	m.SpawnPoint.RespawnAt = 0
}

// refitMonsters readies the monsters of a room that has no fight in it, as the catalog has them now.
func (r *Realm) refitMonsters(room *state.Room) {
	for _, m := range slices.Clone(room.Monsters) {
		if r.IsOutdated(m) {
			r.replaceMonster(m)
		} else {
			r.RefitMonster(m)
			r.startScript(m)
		}
	}
}

// startScript calls a monster's on_reset once for each script that it is given. A monster that is never slain would otherwise have only its first.
func (r *Realm) startScript(m *state.Monster) {
	if program := m.Prototype().Program; program != nil && program.Digest != m.ScriptDigest {
		m.ScriptDigest = program.Digest
		r.Scripts.Queue(Call{Owner: m.Owner(), Handler: content.OnReset})
	}
}

// spawn makes the monster of a spawn point, with its kind's loot and any other things. It makes no more things than the allowance.
func (r *Realm) spawn(point *state.SpawnPoint, others []content.Placement, allowance *int) *state.Monster {
	kind := r.Catalog.Monsters[point.Kind]
	fighter := game.NewMonster(kind, 0, r.Dice.Split())
	var carries []game.Thing
	for _, placement := range slices.Concat(others, kind.Loot) {
		if thing, isMade := r.produce(placement, allowance); isMade {
			carries = append(carries, thing)
			r.Placed.Add(thing, 1) // The limit of the next placement must count this one.
		}
	}
	for _, thing := range carries {
		r.Placed.Add(thing, -1)
	}
	m := r.AddMonster(point, fighter, carries)
	if point.Home.LastPulse != 0 {
		r.announce(point.Home, text.Capitalize(kind.Name)+" arrives.")
	}
	r.startScript(m)
	return m
}

// produce makes what a placement calls for, unless its chance, its limit or the allowance forbids that. It adds nothing to the tally.
func (r *Realm) produce(p content.Placement, allowance *int) (thing game.Thing, isMade bool) {
	if *allowance == 0 {
		return thing, false
	}
	*allowance--
	if p.Limit > 0 && r.Placed[p.Kind] >= p.Limit || p.Chance > 0 && r.Dice.Roll(1, 100) > p.Chance {
		r.Charge(state.LookupWork)
		return thing, false
	}
	thing = r.NewThing(p.Kind)
	thing.Placed = true
	var contents []game.Thing
	for _, inside := range p.Inside {
		if one, isMade := r.produce(inside, allowance); isMade {
			contents = append(contents, one)
		}
	}
	return state.WithContents(thing, contents), true
}

// restock puts back the room's own things, and what belongs in those of them that are containers. It leaves out those that are Taken.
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
		thing, isMade := r.produce(p, &allowance)
		if !isMade {
			r.ScheduleRestock(room)
			continue
		}
		r.Stock(room, state.FloorThing{Thing: thing})
		if room.LastPulse != 0 {
			r.announce(room, "You notice "+r.Catalog.Item(p.Kind).Name+".")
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
		} else if taken.Spend(inside.Kind) {
			continue
		} else if thing, isMade := r.produce(inside, allowance); isMade && len(contents) < content.MaxThings {
			contents = append(contents, thing)
		} else {
			r.ScheduleRestock(room)
		}
	}
	container.Thing = state.WithContents(container.Thing, contents)
	if item.Lid != nil && state.LatchOf(container.Thing) != item.Lid.State {
		if len(r.Near(room.ID)) > 0 {
			r.ScheduleRestock(room)
		} else {
			container.Thing = state.WithLatch(container.Thing, item.Lid.State)
		}
	}
	r.Placed.Add(container.Thing, 1)
}

// relatch puts a room's doors back as they belong, on both sides, but never with a hero beside one.
func (r *Realm) relatch(room *state.Room) {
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
			_, isChanged := room.Latches[exit.Verb]
			isAnyLeft = isAnyLeft || isChanged
			continue
		}
		delete(room.Latches, exit.Verb)
		if far, back := r.Peek(exit.To), state.OtherSide(room.Room, exit); far != nil && back != nil {
			delete(far.Latches, back.Verb)
			r.MarkChanged(far) // The two sides are saved together, so that a crash cannot leave them different.
			r.MarkChanged(room)
		}
	}
	if !isAnyLeft {
		room.Latches = nil
		room.Resets.RelatchAt = 0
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
	room.Latches = nil
	room.ShuffleAt = r.NextReset(room)
}
