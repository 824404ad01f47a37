package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/games/realm/state"
)

// This file brings rooms and their monsters into line with an edit of the realm.

// fit brings a room into line with the latest edit. What heroes have left there stays.
func (r *Realm) fit(room *state.Room) {
	room.Room = r.Layout.Room(room.ID)
	room.FittedTo = r.Edition
	room.ShuffleAt = state.AtOnce
	room.ScriptedKinds = nil
	if asked := r.ManualResets(room.Area); room.Resets.Applied != asked {
		r.wipe(room)
		room.Resets.Applied = asked
	}
	state.ApplyExitEdits(r.State, room)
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
	clock.DoorsAt = min(clock.DoorsAt, next)
	clock.ScriptAt = min(clock.ScriptAt, next)
	r.fitSpawnPoints(room)
	if r.Fights.In(room.ID) == nil {
		r.refitMonsters(room)
	}
}

// wipe takes a room back to before its first reset. A monster that is fighting stays until the fight is over.
func (r *Realm) wipe(room *state.Room) {
	room.Floor = nil
	room.Doors = nil
	room.Values = nil
	room.Memory = nil
	room.ExitEdits = nil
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
			r.PlaceByReset(room, f)
		} else {
			r.SpillContents(room, f.Thing)
		}
	}
}

// fitSpawnPoints keeps each spawn point whose kind the room still has. It removes the monster of any other, unless
// that monster is in a room with a fight.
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

// refitMonsters brings the monsters of a room into line with the catalog. The room must have no fight in it.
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
