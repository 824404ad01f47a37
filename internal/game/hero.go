package game

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
)

// HeroID names a hero for life, whether guest or lasting.
type HeroID int64

// A Hero is one player's run in one zone.
type Hero struct {
	Fighter
	ID     HeroID                  `json:"id"`
	Room   content.RoomID          `json:"room"`
	Gold   int                     `json:"gold,omitempty"`  // carried, not banked
	Seen   map[content.RoomID]int  `json:"seen"`            // rooms visited, with any number noted there
	Found  map[content.RoomID]bool `json:"found,omitempty"` // piles taken
	Began  Tick                    `json:"began"`
	Moves  int                     `json:"moves,omitempty"`
	Kills  int                     `json:"kills,omitempty"`
	Party  bool                    `json:"party,omitempty"`  // has shared a fight, or a game by invitation
	Target int                     `json:"target,omitempty"` // a Monster.Number; 0 is the first alive
	Fallen bool                    `json:"fallen,omitempty"` // takes no part in fights, and watches
	Killer string                  `json:"-"`                // known only during the step that ends the run

	// In a Persistent zone.
	Noncombatant   bool `json:"-"` // takes no part in a fight in their room
	WaitsForOrders bool `json:"-"` // as in an Input

	Away    bool `json:"away,omitempty"`
	Leaving bool `json:"leaving,omitempty"` // goes as soon as the fight is over

	Leader    HeroID `json:"leader,omitempty"` // whom they follow
	Character `json:"character,omitzero"`
	Loadout   `json:"loadout,omitzero"`

	// GameData points to whatever else the game keeps. Its fields are saved among these.
	GameData any `json:"-"`

	place   *content.Room // the last that roomOf found
	placeIn *content.Layout
}

// roomOf spares every bystander's delivery a search of a large layout.
func (z *Zone) roomOf(h *Hero) *content.Room {
	if h.placeIn != z.Layout || h.place == nil || h.place.ID != h.Room {
		h.place = z.Layout.Room(h.Room)
		h.placeIn = z.Layout
	}
	return h.place
}

const heroHealth = 100

// NewHero stands a hero at the entrance, at the start of a run.
func (z *Zone) NewHero(id HeroID, name string) *Hero {
	return &Hero{
		Fighter:  Fighter{Name: name, Health: heroHealth, MaxHealth: heroHealth, Attack: 1 * OnePoint, Spread: 9},
		ID:       id,
		Room:     z.Layout.Start().ID,
		Seen:     make(map[content.RoomID]int),
		Began:    z.Now,
		GameData: z.Rules.NewHero(),
	}
}

// Refusal says why a hero may not join, or nothing if they may.
func (z *Zone) Refusal(id HeroID) string {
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
	z.Changed()
	h := z.NewHero(in.Hero, in.Text)
	if in.Loadout != nil && z.Catalog != nil {
		h.Loadout = *in.Loadout
	}
	h.Noncombatant = z.policy.OptionalFights
	if z.game.Persistence != nil {
		h.WaitsForOrders = in.WaitsForOrders
		z.game.Persistence.LoadCharacter(z, h, in.Saved)
		z.HeroChanged(h)
	}
	z.add(h, z.policy.Admission)
	z.ShowOthers(h, Arrived{Hero: h.Name})
	z.Rules.Enter(z, h)
}

func (z *Zone) remove(h *Hero) {
	z.Changed()
	z.drop(h)
	z.Rules.Removed(z, h)
	z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
}

// Depart takes a hero out of a Persistent zone, where there is no run to end.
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

// leaveOnceFree never lets a hero dodge a fight. One that waits for their orders
// is fought on without any, or it would wait for ever on a hero who waits to go.
func (z *Zone) leaveOnceFree(h *Hero) {
	switch standing := z.InputState(h); {
	case standing.IsBound():
		z.Changed()
		z.Rules.PlayerGone(z, h)
		z.result.Deferred = true
	case standing.Busy:
		z.result.Deferred = true
	default:
		z.Leave(h)
	}
}

// markAway holds the hero's place until a tick; 0 holds it for good.
func (z *Zone) markAway(h *Hero, until Tick) {
	z.Changed()
	z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
	wasAway := h.Away
	h.Away = true
	h.Leaving = false
	z.Rules.PlayerGone(z, h)
	if until != 0 && until <= z.Now || h.Fallen && !z.policy.Pauses {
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

// release gives up an absent hero's place, but never lets them dodge a fight.
func (z *Zone) release(h *Hero) {
	if z.Fights.Of(h) != nil && !z.policy.Pauses {
		h.Leaving = true
		return
	}
	z.Leave(h)
}

func (z *Zone) markBack(h *Hero) {
	if h.Away {
		z.Changed()
		h.Away = false
		h.Leaving = false
		z.Timers.Cancel(Timer{Kind: ReleaseTimer, Hero: h.ID})
		z.ShowOthers(h, CameBack{Hero: h.Name})
	}
	if members := z.Group(h); len(members) > 1 { // from which a new session learns its hero's ties
		z.Show(h, z.GroupList(members, h))
	}
	z.Rules.Look(z, h)
}

// rejoin takes in a hero who has been withdrawn from a zone with the same layout.
func (z *Zone) rejoin(h *Hero) {
	z.Changed()
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *Monster) bool { return m.Room == h.Room })
	z.add(h, z.policy.Admission)
}

// HasRoomFor reports whether a hero of another zone could rejoin in this one,
// and find their room as they left it.
func (z *Zone) HasRoomFor(from *Zone, h *Hero) bool {
	return z.Spec == from.Spec && z.Digest == from.Digest && from.Fights.Of(h) == nil && z.Monsters.Front(h.Room) == nil
}

// LeaveCombat ends all that lasts only as long as a hero's fight.
func (h *Hero) LeaveCombat() {
	h.HeroEffects = HeroEffects{}
	h.Order = Order{}
	h.Target = 0
	h.Noncombatant = true
}
