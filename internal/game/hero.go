package game

import "slices"

// HeroID names a hero for life, whether guest or lasting.
type HeroID int64

// A Hero is one player's run in one zone.
type Hero struct {
	Fighter
	Contender
	ID     HeroID          `json:"id"`
	Room   RoomID          `json:"room"`
	Gold   int             `json:"gold,omitempty"`  // carried, not banked
	Seen   map[RoomID]int  `json:"seen"`            // rooms visited, with the smell noted there
	Found  map[RoomID]bool `json:"found,omitempty"` // piles taken
	Moved  []Placing       `json:"moved,omitempty"`
	Began  Tick            `json:"began"`
	Moves  int             `json:"moves,omitempty"`
	Kills  int             `json:"kills,omitempty"`
	Killer string          `json:"-"`               // known only during the step that ends the run
	Party  bool            `json:"party,omitempty"` // has shared a fight, or a game by invitation

	Away    bool `json:"away,omitempty"`
	Leaving bool `json:"leaving,omitempty"` // goes as soon as the fight is over
}

const heroHealth = 100

// newHero stands a hero at the entrance, at the start of a run.
func (z *Zone) newHero(id HeroID, name string) *Hero {
	h := &Hero{
		Fighter: Fighter{Name: name, Health: heroHealth, MaxHealth: heroHealth, Attack: 1 * whole, Spread: 9},
		ID:      id,
		Room:    z.layout.start().ID,
		Seen:    make(map[RoomID]int),
		Began:   z.now,
	}
	for _, object := range z.layout.Objects {
		if object.Carried {
			h.Moved = append(h.Moved, Placing{Object: object.Name, Room: inHand})
		}
	}
	return h
}

func (z *Zone) enter(in Input) {
	z.changed()
	h := z.newHero(in.Hero, in.Text)
	z.add(h)
	z.showOthers(h, Arrived{Hero: h.Name})
	switch z.Spec.Kind {
	case Shared:
		z.restockCatacomb(h)
		z.arrive(h)
	case Adventure:
		if returned := z.stockLairs(); returned > 0 {
			z.showZone(h, Restocked{Monsters: returned})
		}
		z.travel(h, "", h.Room)
	case Arena:
		z.enterArena(h)
	default:
		z.arrive(h)
	}
}

func (z *Zone) add(h *Hero) {
	for _, other := range z.Heroes {
		if z.Spec.Kind.ByInvitation() {
			other.Party, h.Party = true, true
		}
	}
	z.Heroes = append(z.Heroes, h)
	z.byID[h.ID] = h
	if z.Owner == 0 && z.Spec.Kind.ByInvitation() {
		z.Owner, z.Invited = h.ID, append(z.Invited, h.ID)
	}
}

func (z *Zone) remove(h *Hero) {
	z.changed()
	z.Heroes = slices.DeleteFunc(z.Heroes, func(other *Hero) bool { return other == h })
	delete(z.byID, h.ID)
	z.cancel(Timer{Kind: releaseTimer, Hero: h.ID})
	if z.Owner == h.ID && len(z.Heroes) > 0 {
		z.Owner = z.Heroes[0].ID
	}
	z.stockBattle()
}

func (z *Zone) leave(h *Hero) {
	z.showOthers(h, Departed{Hero: h.Name})
	if h.Rounds > 0 {
		z.conclude(h, Left)
		return
	}
	z.finish(h, Left)
}

// markAway holds the hero's place until a tick; 0 holds it for good.
func (z *Zone) markAway(h *Hero, until Tick) {
	z.changed()
	z.cancel(Timer{Kind: releaseTimer, Hero: h.ID})
	wasAway := h.Away
	h.Away, h.Leaving = true, false
	h.Ready, h.Auto = false, z.inBattle(h)
	if until != 0 && until <= z.now || h.Fallen {
		z.release(h)
		return
	}
	if until != 0 {
		z.schedule(Timer{At: until, Kind: releaseTimer, Hero: h.ID})
	}
	if !wasAway {
		z.showOthers(h, Dozed{Hero: h.Name})
	}
}

// release gives up an absent hero's place, but never lets them dodge a fight.
func (z *Zone) release(h *Hero) {
	if z.fighting(h) {
		h.Leaving = true
		return
	}
	z.leave(h)
}

func (z *Zone) markBack(h *Hero) {
	if h.Away {
		z.changed()
		h.Away, h.Leaving = false, false
		z.cancel(Timer{Kind: releaseTimer, Hero: h.ID})
		z.showOthers(h, Woke{Hero: h.Name})
	}
	z.look(h)
}

func (z *Zone) fighting(h *Hero) bool { return !h.Fallen && z.fightIn(h.Room) != nil }

// busy reports whether the hero's next move has to wait.
func (z *Zone) busy(h *Hero) bool { return h.Ready || h.Auto || z.fighting(h) && !z.inBattle(h) }

// mustWait reports whether an input has to be asked for again later.
func (z *Zone) mustWait(h *Hero, kind InputKind) bool {
	switch {
	case kind == Leave && z.inBattle(h):
		z.changed()
		h.Auto = true // or the battle would wait for ever on a hero who is waiting to go
		return true
	case kind == Retire && z.Spec.Mode == Survival:
		return z.fighting(h)
	}
	return (kind.IsMove() || kind == Leave) && z.busy(h)
}

// fighters is heroesIn, without those who only watch.
func (z *Zone) fighters(room RoomID) []*Hero {
	return slices.DeleteFunc(z.heroesIn(room), func(h *Hero) bool { return h.Fallen })
}

// heroesIn returns a copy, so that callers may move or remove heroes as they go.
func (z *Zone) heroesIn(room RoomID) []*Hero {
	var here []*Hero
	for _, h := range z.Heroes {
		if h.Room == room {
			here = append(here, h)
		}
	}
	return here
}

// maxNamed is how many heroes a line names before it starts to count them.
const maxNamed = 10

// company lists the others in a hero's room.
func (z *Zone) company(h *Hero) Company {
	c := Company{Heroes: []string{}}
	for _, other := range z.Heroes {
		switch {
		case other == h || other.Room != h.Room:
		case len(c.Heroes) == maxNamed:
			c.More++
		default:
			if len(c.Heroes) == 0 {
				c.Heroes = make([]string, 0, min(maxNamed, len(z.Heroes)-1))
			}
			name := other.Name
			if other.Away {
				name += " (away)"
			}
			c.Heroes = append(c.Heroes, name)
		}
	}
	return c
}
