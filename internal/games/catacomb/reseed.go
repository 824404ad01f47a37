package catacomb

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// reseed replaces the catacomb with a new one while heroes are in it. Every run ends with its gold banked, and each
// hero who was not about to leave starts a new run at the entrance.
func reseed(z *game.Zone, seed int64, size int) {
	z.MarkStepChanged()
	staying := endAllRuns(z)
	rebuild(z, seed, size)
	for _, h := range staying {
		restartRun(z, h)
	}
	// A turn lists the other heroes in the room, so every hero must be at the entrance before any turn is shown.
	for _, h := range staying {
		rulesOf(z).ShowTurn(z, h)
	}
}

// endAllRuns records every hero's run, removes the heroes who were waiting to leave, and returns the others.
func endAllRuns(z *game.Zone) (staying []*game.Hero) {
	var leaving []*game.Hero
	for _, h := range z.Heroes {
		if h.Leaving {
			leaving = append(leaving, h)
		} else {
			staying = append(staying, h)
		}
	}
	for _, h := range leaving {
		z.Finish(h, game.Reseeded)
	}
	z.ShowZone(nil, Shifted{OldSeed: z.Seed, OldSize: z.Spec.Size})
	for _, h := range staying {
		z.RecordRun(h, game.Reseeded)
	}
	return staying
}

// rebuild gives the zone new rooms, monsters and gold.
func rebuild(z *game.Zone, seed int64, size int) {
	z.Spec.Size = size
	z.Layout = grid.Layout(size)
	z.Seed = seed
	z.Dice = game.Dice(seed)
	z.Monsters = nil
	z.Fights = nil
	// A release timer belongs to a hero who is away, and that hero is still in the zone.
	z.Timers = slices.DeleteFunc(z.Timers, func(t game.Timer) bool { return t.Kind != game.ReleaseTimer })

	r := rulesOf(z)
	*r = rules{}
	r.Start(z, nil)
}

// restartRun makes a hero new again. The hero keeps their leader, and stays away if they were away.
func restartRun(z *game.Zone, h *game.Hero) {
	fresh := z.NewHero(h.ID, h.Name)
	fresh.Away = h.Away
	fresh.Leader = h.Leader
	*h = *fresh
}
