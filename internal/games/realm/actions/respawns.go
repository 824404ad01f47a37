package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// A monster that someone else has slain comes back early for a hero whose quest needs it. Until it would have come back anyway, it
// rewards and ambushes only such heroes. So a second account that stands by with the quest brings its owner no more kills.

const (
	// spareRespawns is how many more early monsters a stage gets than it asks for, since strangers can take some.
	spareRespawns = 2
	// scarceReset is a reset, in seconds, so long that the area's builder must mean its monsters to be scarce.
	scarceReset = 24 * 60 * 60
	maxVictors  = 2 * maxFighters
)

// RespawnFor brings back a monster that a hero's quest needs in a room, unless they have slain it themselves.
func RespawnFor(r *Realm, h *game.Hero, room *state.Room) {
	for i, point := range room.SpawnPoints {
		if point.Monster != nil || point.Victors == nil || slices.Contains(point.Victors, h.ID) {
			continue
		}
		isBusy := r.Fights.In(room.ID) != nil || len(room.Monsters) >= content.MaxMonsters
		if isBusy || room.Area.Reset >= scarceReset || h.Away || state.IsSafe(r.State, h) || r.OverBudget() {
			return
		}
		carries := room.Room.Monsters[i].Carries
		for q, p := range r.ActiveQuests(h) {
			stage := p.StageIn(q)
			if p.Respawns >= stage.Count+spareRespawns || !needsMonster(r, h, q, p, point) || hasWhatStageNeeds(r, h, q, p, room) {
				continue
			}
			p.Respawns++
			r.SetProgress(h, p)
			allowance := state.MaxPerReset
			r.spawn(point, carries, &allowance, true)
			point.IsEarly = true
			r.MarkChanged(room)
			break
		}
	}
}

// needsMonster reports whether a hero who is doing a quest for the first time is held up by the monster of a spawn point.
func needsMonster(r *Realm, h *game.Hero, q *content.Quest, p state.Progress, point *state.SpawnPoint) bool {
	stage := p.StageIn(q)
	if !q.IsShared() || p.IsRepeat || p.Met {
		return false
	}
	isNeeded := stage.Monster == point.Kind || stage.To == point.Kind
	switch stage.Goal {
	case content.Slay, content.Talk, content.Find:
		isNeeded = isNeeded || stage.Target == point.Kind
	case content.Fetch, content.Get:
		isNeeded = isNeeded || dropsItem(r, point, stage.Target) && lacksItem(r, h, stage, p)
	default:
	}
	return isNeeded && r.MeetsNeeds(h, stage)
}

func dropsItem(r *Realm, point *state.SpawnPoint, item string) bool {
	var loot []content.Placement
	if kind := r.Catalog.Monsters[point.Kind]; kind != nil {
		loot = kind.Loot
	}
	if i := slices.Index(point.Home.SpawnPoints, point); i >= 0 && r.IsFitted(point.Home) {
		loot = slices.Concat(loot, point.Home.Room.Monsters[i].Carries)
	}
	r.Charge(state.LookupWork * len(loot))
	return slices.ContainsFunc(loot, func(p content.Placement) bool { return p.Kind == item })
}

// hasWhatStageNeeds reports whether a room has a living monster that would serve a hero's stage, or its item for them to take.
func hasWhatStageNeeds(r *Realm, h *game.Hero, q *content.Quest, p state.Progress, room *state.Room) bool {
	stage := p.StageIn(q)
	r.Charge(len(room.Monsters) + len(room.VisibleFloor())/8)
	isFree := func(f state.FloorThing) bool { return f.Kind == stage.Target && !f.IsClaimedAgainst(h.ID, r.Now) }
	if lacksItem(r, h, stage, p) && slices.ContainsFunc(room.VisibleFloor(), isFree) {
		return true
	}
	return slices.ContainsFunc(room.Monsters, func(m *state.Monster) bool { return needsMonster(r, h, q, p, m.SpawnPoint) })
}

// isMeantFor reports whether a monster rewards a hero. An early one rewards only those who need it, and have not had their turn.
func isMeantFor(r *Realm, m *state.Monster, h *game.Hero) bool {
	if !state.IsEarly(r.State, m) {
		return true
	}
	if slices.Contains(m.SpawnPoint.Victors, h.ID) {
		return false
	}
	for q, p := range r.ActiveQuests(h) {
		if needsMonster(r, h, q, p, m.SpawnPoint) {
			return true
		}
	}
	return false
}

// NoteVictors records the heroes who have just slain a monster or had it removed.
func NoteVictors(m *state.Monster, victors []*game.Hero) {
	ids := slices.Clone(m.SpawnPoint.Victors)
	for _, h := range victors {
		if !slices.Contains(ids, h.ID) {
			ids = append(ids, h.ID)
		}
	}
	m.SpawnPoint.Victors = ids[max(0, len(ids)-maxVictors):]
}
