package state

import "slices"

// Sweep lets go of the content that edits have replaced, for as many rooms as the step can afford.
// Without it, each room that was ever visited would keep a whole old version of the realm in memory.
func (s *State) Sweep() {
	for s.unswept > 0 && !s.OverBudget() {
		s.unswept--
		room := s.roomOrder[s.unswept]
		s.Charge(2 * LookupWork)
		if s.IsFitted(room) {
			continue
		}
		isGone := s.Layout.Room(room.ID) == nil
		hasRecord := room.isSaved || room.isChanged
		if isGone && (s.IsDraft() || !hasRecord) && s.forget(room) {
			// The last room has been swept already, or is newer than the edit.
			last := len(s.roomOrder) - 1
			s.roomOrder[s.unswept] = s.roomOrder[last]
			s.roomOrder = slices.Delete(s.roomOrder, last, last+1)
		} else {
			s.unfit(room)
		}
	}
}

func (s *State) unfit(room *Room) {
	if room.Room == nil {
		return
	}
	room.Room = nil
	room.ScriptedKinds = nil
	for _, m := range room.Monsters {
		s.Charge(ThingWork)
		m.Monster = unfittedFighter(m.Monster)
		m.Shop = nil
	}
}

// forget erases the state of a room that has been edited away, unless one of its monsters is fighting elsewhere.
func (s *State) forget(room *Room) (isForgotten bool) {
	points := slices.Concat(room.SpawnPoints, room.summoned)
	isFightingElsewhere := func(p *SpawnPoint) bool {
		return p.Monster != nil && p.Monster.Room != room.ID && p.Monster.IsFighting()
	}
	if slices.ContainsFunc(points, isFightingElsewhere) {
		return false
	}
	for _, point := range points {
		if point.Monster != nil {
			s.RemoveMonster(point.Monster)
		}
	}
	for _, visitor := range slices.Clone(room.Monsters) {
		s.RemoveMonster(visitor)
		visitor.SpawnPoint.RespawnAt = 0
	}
	room.Room = nil
	room.Floor = nil
	delete(s.rooms, room.ID)
	if room.isSaved {
		s.changes.add(roomPrefix+string(room.ID), nil)
	}
	return true
}
