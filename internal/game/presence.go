package game

import (
	"cmp"
	"slices"
)

// This file has the ways in which a hero enters a zone, leaves it, goes away and comes back.

// JoinRefusal says why a hero may not join the zone. It returns "" if they may.
func (z *Zone) JoinRefusal(id HeroID) string {
	if z.Spec.Event != 0 {
		return "The event is played alone. Type play event for your own try."
	}
	refusal := cmp.Or(z.Rules.ClosedReason(z), z.Rules.RefusalFor(id))
	if refusal == "" && z.Owner != 0 && !slices.Contains(z.Invited, id) {
		refusal = "That game is private. Ask its owner to invite you."
	}
	return refusal
}

func (z *Zone) enter(in Input) {
	z.MarkStepChanged()
	h := z.NewHero(in.Hero, in.Text)
	if in.CallingChoice != nil && z.Catalog != nil {
		h.CallingChoice = *in.CallingChoice
	}
	h.Noncombatant = z.policy.OptionalFights
	if z.game.Persistence != nil {
		h.WaitsForOrders = in.WaitsForOrders
		h.Gender = in.Gender
		z.game.Persistence.LoadCharacter(z, h, in.Saved)
		z.HeroChanged(h)
	}
	z.add(h, z.policy.Admission)
	if in.Resumes && (z.policy.Lobby || z.game.Persistence != nil && z.game.Persistence.Resume(z, h)) {
		return
	}
	z.ShowOthers(h, Arrived{Hero: h.Name})
	z.Rules.Enter(z, h)
}

func (z *Zone) remove(h *Hero) {
	z.MarkStepChanged()
	z.drop(h)
	z.Rules.Removed(z, h)
	z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
}

// Depart takes a hero out of a zone that saves characters, where there is no run to end.
func (z *Zone) Depart(h *Hero) {
	z.HeroChanged(h)
	z.remove(h)
	z.result.Departed = append(z.result.Departed, h.ID)
}

// Leave ends the run of a hero who walks away from it.
func (z *Zone) Leave(h *Hero) {
	z.ShowOthers(h, Departed{Hero: h.Name})
	z.Rules.End(z, h, Left)
}

// leaveOnceFree lets a hero leave, or defers the input until their fight is over. A turn-based fight is told to go on
// without the hero's orders, because otherwise the fight and the hero would wait for each other for ever.
func (z *Zone) leaveOnceFree(h *Hero) {
	switch state := z.InputState(h); {
	case state.MustFinishFight():
		z.MarkStepChanged()
		z.Rules.PlayerGone(z, h)
		z.result.Deferred = true
	case state.Busy:
		z.result.Deferred = true
	default:
		z.Leave(h)
	}
}

// markAway holds the place of a hero whose player has gone. If until is 0, the place is held for ever.
func (z *Zone) markAway(h *Hero, until Tick) {
	z.MarkStepChanged()
	z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
	wasAway := h.Away
	h.Away = true
	h.Leaving = false
	z.Rules.PlayerGone(z, h)
	hasExpired := until != 0 && until <= z.Now
	isOnlyWatching := h.Fallen && !z.policy.Pauses
	if hasExpired || isOnlyWatching {
		z.release(h)
		return
	}
	if until != 0 {
		z.Timers.Schedule(Timer{At: until, Kind: ReleaseTimer, Hero: h.ID})
	}
	if !wasAway {
		z.ShowOthers(h, WentAway{Hero: h.Name})
	}
}

// release gives up the place of a hero who is away. If their fight can go on without them, they leave when it ends.
func (z *Zone) release(h *Hero) {
	if z.Fights.Of(h) != nil && !z.policy.Pauses {
		h.Leaving = true
		return
	}
	z.Leave(h)
}

func (z *Zone) markBack(h *Hero) {
	if h.Away {
		z.MarkStepChanged()
		h.Away = false
		h.Leaving = false
		z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
		z.ShowOthers(h, CameBack{Hero: h.Name})
	}
	// A new session learns from this list which group its hero is in.
	if members := z.Group(h); len(members) > 1 {
		z.Show(h, z.GroupList(members, h))
	}
	z.Rules.Look(z, h)
}

// rejoin takes in a hero who has been withdrawn from a zone with the same layout. It removes the monsters in their room,
// because the hero had cleared that room in the zone that they came from.
func (z *Zone) rejoin(h *Hero) {
	z.MarkStepChanged()
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *Monster) bool { return m.Room == h.Room })
	z.add(h, z.policy.Admission)
}

// CanTakeOver reports whether a hero of another zone could move to this one, and find their room as they left it.
func (z *Zone) CanTakeOver(from *Zone, h *Hero) bool {
	isSameGame := z.Spec == from.Spec && z.Digest == from.Digest
	return isSameGame && from.Fights.Of(h) == nil && z.Monsters.Front(h.Room) == nil
}

// returnWait is long enough for a page to be reloaded.
const returnWait = 10 * Second

// AwaitReturn makes a hero who has just lost their connection count as present for a moment. Call it from Rules.PlayerGone.
func (z *Zone) AwaitReturn(h *Hero) {
	timer := Timer{At: z.Now + returnWait, Kind: ReturnTimer, Hero: h.ID}
	z.Timers.Cancel(timer)
	z.Timers.Schedule(timer)
}

// IsGone reports whether a hero is away, and is no longer waited for.
func (z *Zone) IsGone(h *Hero) bool {
	isTheirs := func(t Timer) bool { return t.Kind == ReturnTimer && t.Hero == h.ID }
	return h.Away && (h.Leaving || !slices.ContainsFunc(z.Timers, isTheirs))
}
