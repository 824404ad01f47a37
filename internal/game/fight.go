package game

import (
	"slices"

	"catacomb/internal/content"
)

// A Fight is between all the heroes and all the monsters in one room.
type Fight struct {
	Room content.RoomID `json:"room"`
	Next int            `json:"next,omitempty"` // the hero, in order of arrival, whom a monster strikes next

	FoesFirst bool `json:"foes_first,omitempty"`
	Melee     bool `json:"melee,omitempty"` // every monster takes part, not the front one alone
	Turns     bool `json:"turns,omitempty"` // a round waits for orders, not for the pace
	Brief     bool `json:"brief,omitempty"` // fought at once, with no blow told

	Tactics bool `json:"tactics,omitempty"` // monsters show their intents, and heroes have a choice of orders
	Round   int  `json:"round,omitempty"`   // with Tactics: how many have been fought
	Shown   bool `json:"shown,omitempty"`   // with Tactics: the heroes have been told this round's intents
	Due     Tick `json:"-"`                 // with Tactics and no Turns: when the next round is fought
}

// Fights are those of one zone.
type Fights []*Fight

// In returns the fight in a room, or nil.
func (all Fights) In(room content.RoomID) *Fight {
	for _, fight := range all {
		if fight.Room == room {
			return fight
		}
	}
	return nil
}

// Of returns the fight that a hero takes part in, or nil.
func (all Fights) Of(h *Hero) *Fight {
	if h.Fallen || h.Aloof {
		return nil
	}
	return all.In(h.Room)
}

func (all *Fights) end(fight *Fight) {
	*all = slices.DeleteFunc(*all, func(other *Fight) bool { return other == fight })
}

// Engage brings a hero into the fight with the Monsters in their room, starting it if need be.
func (z *Zone) Engage(h *Hero) {
	h.Aloof = false
	front := z.Monsters.Front(h.Room)
	z.Rules.Confront(z, h, front)
	fight := z.Fights.In(h.Room)
	isNew := fight == nil
	if isNew {
		tactics := z.Catalog != nil
		fight = &Fight{Room: h.Room, Tactics: tactics, Melee: tactics, Turns: z.Spec.Policy().Pauses}
		if front.Intent != "" { // to flee and come back is no fresh start
			fight.Round = 1
		}
		z.Fights = append(z.Fights, fight)
		z.showNeighbours(h.Room, Heard{Heroes: []string{h.Name}})
	}
	if fight.Tactics {
		r := z.round(fight)
		r.admit(h, isNew)
	}
	if isNew && !fight.Tactics && !fight.Turns {
		z.FightOn(fight)
	}
}

// Reinforce gives intents to monsters that have just come into a fight with Tactics.
func (z *Zone) Reinforce(fight *Fight) {
	r := z.round(fight)
	r.plan()
	fight.Shown = false
}

// desert sees to a fight with Tactics that a hero has walked out on.
func (z *Zone) desert(fight *Fight) {
	r := z.round(fight)
	if len(r.heroes) == 0 {
		z.Fights.end(fight)
		return
	}
	r.plan()
	fight.Shown = false
}

// Disengage takes a hero out of their fight, if they are in one, and leaves them in the room. It is for Persistent zones.
func (z *Zone) Disengage(h *Hero) {
	fight := z.Fights.Of(h)
	if fight == nil {
		return
	}
	r := z.round(fight)
	r.withdraw(h)
	if r.conclude() {
		r.plan()
		fight.Shown = false
	}
}

// FightOn has the next round fought one pace from now, or every round at once.
func (z *Zone) FightOn(fight *Fight) {
	if z.Pace > 0 && !fight.Brief {
		z.Timers.Schedule(Timer{At: z.Now + z.Pace, Kind: RoundTimer, Room: fight.Room})
		return
	}
	for z.FightRound(fight) {
		continue
	}
}

// FightRound has both sides act, and reports whether the fight goes on.
func (z *Zone) FightRound(fight *Fight) bool {
	z.Rules.BeforeRound(z, fight)
	r := z.round(fight)
	return r.play()
}

// CarryOut does what a hero orders at once, outside any round. The order must be possible.
func (z *Zone) CarryOut(h *Hero, order Order) {
	fight := z.Fights.Of(h)
	if fight == nil {
		r := z.round(&Fight{Room: h.Room, Melee: true, Tactics: true})
		r.heroes, r.foes = z.StandingIn(h.Room), nil // whatever fight there may be is not theirs
		r.carryOut(h, order)
		return
	}
	r := z.round(fight)
	r.carryOut(h, order)
	r.conclude()
	fight.Shown = false
}

func (z *Zone) round(fight *Fight) round {
	r := round{zone: z, fight: fight, heroes: z.FightersIn(fight.Room)}
	for _, h := range r.heroes {
		z.Alter(h)
	}
	r.fought = r.heroes
	if fight.Melee {
		r.foes = z.Monsters.In(fight.Room)
	} else {
		r.foes = Monsters{z.Monsters.Front(fight.Room)}
	}
	z.Charge(len(r.heroes) * len(r.foes))
	return r
}
