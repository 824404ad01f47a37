package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

func isCorpse(f state.FloorThing) bool { return f.DecaysAt != 0 }

// leaveCorpse puts the corpse of a slain monster on the floor, with all that it carried inside.
func leaveCorpse(r *Realm, m *state.Monster, claimants []game.HeroID) {
	room := r.Peek(m.Room)
	r.Charge(state.ThingWork*len(m.Carries) + len(room.Floor)/8)
	makeRoomForLoot(r, room)
	corpse := state.Unplaced(state.WithContents(r.NewThing(content.CorpseID), m.Carries))
	corpse.Own = &game.Particulars{Name: r.Words.Text("corpse_of", "monster", m.Prototype().Noun())}
	newest := state.FloorThing{
		Thing: corpse, IsLoot: true, Claimants: claimants, ClaimEnds: r.Now + claimTime,
		DecaysAt: r.Now + game.Tick(r.Catalog.Rules.Monsters.CorpseSeconds)*game.Second,
	}
	r.AddToFloor(room, newest)
	// The word "corpse" must mean the newest one, and a name means the first thing that it fits.
	first := slices.IndexFunc(room.Floor, isCorpse)
	room.Floor = slices.Insert(room.Floor[:len(room.Floor)-1], first, newest)
}

func decayCorpses(r *Realm, room *state.Room) {
	for i := len(room.Floor) - 1; i >= 0; i-- {
		if f := room.Floor[i]; isCorpse(f) && f.DecaysAt <= r.Now && !r.OverBudget() {
			r.announce(room, r.Words.Text("corpse_decays"))
			removeCorpse(r, room, f)
		}
	}
}

// removeCorpse leaves what was inside a corpse on the floor, as loot.
func removeCorpse(r *Realm, room *state.Room, corpse state.FloorThing) {
	r.Charge(len(room.Floor) / 8)
	for _, thing := range state.Contents(r.RemoveFromFloor(room, corpse.ID)) {
		r.Charge(state.ThingWork + len(room.Floor)/16)
		makeRoomForLoot(r, room)
		r.AddToFloor(room, state.FloorThing{Thing: thing, IsLoot: true})
	}
}

// devour has a monster eat the oldest corpse in its room that is not being kept for its slayers. It reports whether there was one.
func devour(r *Realm, m *state.Monster) bool {
	room := r.Peek(m.Room)
	r.Charge(len(room.Floor) / 8)
	for _, f := range slices.Backward(room.Floor) {
		if isCorpse(f) && !f.IsClaimedAgainst(0, r.Now) {
			r.announce(room, r.Words.Text("corpse_devoured", "monster", m.Prototype().Noun()))
			removeCorpse(r, room, f)
			return true
		}
	}
	return false
}

// scavenge has a monster pick up one loose thing that is worth at most a price, and reports whether it did.
// It leaves what resets have placed, and any container that holds something.
func scavenge(r *Realm, m *state.Monster, price int) bool {
	room := r.Peek(m.Room)
	if room.Safe && !m.Prototype().Wanders {
		return false // Nobody could ever fight it for what it took.
	}
	floor := room.VisibleFloor()
	r.Charge(state.LookupWork * len(floor))
	i := slices.IndexFunc(floor, func(f state.FloorThing) bool {
		item := r.Catalog.Items[f.Kind]
		return item != nil && !item.Fixed && !isCorpse(f) && item.Price <= price && !f.Placed && len(state.Contents(f.Thing)) == 0
	})
	return i >= 0 && Take(r, Monster(m), floor[i].Thing) == nil
}
