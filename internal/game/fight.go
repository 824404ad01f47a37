package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A Fight is between all the heroes and all the monsters in one room.
type Fight struct {
	Room content.RoomID `json:"room"`
	Next int            `json:"next,omitempty"` // the hero, in order of arrival, whom a monster strikes next

	FoesFirst bool `json:"foes_first,omitempty"`
	Melee     bool `json:"melee,omitempty"` // every monster takes part, not the front one alone
	Turns     bool `json:"turns,omitempty"` // a round waits for orders, not for the pace
	Brief     bool `json:"brief,omitempty"` // fought at once, with no blow told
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
	if h.Fallen {
		return nil
	}
	return all.In(h.Room)
}

// engage brings a hero into the fight in their room, starting it if need be.
func (z *Zone) engage(h *Hero) {
	z.Rules.Confront(z, h, z.Monsters.Front(h.Room))
	if z.Fights.In(h.Room) != nil {
		return
	}
	fight := &Fight{Room: h.Room}
	z.Fights = append(z.Fights, fight)
	z.showNeighbours(h.Room, Heard{Heroes: []string{h.Name}})
	z.FightOn(fight)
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

// FightRound has both sides strike, and reports whether the fight goes on.
func (z *Zone) FightRound(fight *Fight) bool {
	r := round{zone: z, fight: fight, heroes: z.FightersIn(fight.Room), foes: Monsters{z.Monsters.Front(fight.Room)}}
	if fight.Melee {
		r.foes = z.Monsters.In(fight.Room)
	}
	return r.play()
}

// A round is one exchange of blows. A side that has fallen does not strike.
type round struct {
	zone   *Zone
	fight  *Fight
	heroes []*Hero // who still stand
	foes   Monsters
}

func (r *round) play() (goesOn bool) {
	z, fought := r.zone, r.heroes
	for _, h := range fought {
		h.Party = h.Party || len(fought) > 1
	}
	if r.fight.FoesFirst {
		r.foesStrike()
		r.heroesStrike()
	} else {
		r.heroesStrike()
		r.foesStrike()
	}
	next := z.Monsters.Front(r.fight.Room)
	if next == nil || len(r.heroes) == 0 {
		z.Fights = slices.DeleteFunc(z.Fights, func(other *Fight) bool { return other == r.fight })
		z.Rules.FightOver(z, r.fight, fought, r.heroes)
		return false
	}
	if !slices.Contains(r.foes, next) {
		for _, h := range r.heroes {
			z.Rules.Confront(z, h, next)
		}
	}
	return true
}

func (r *round) heroesStrike() {
	for _, h := range r.heroes {
		m := r.foes.target(h.Target)
		if m == nil {
			return
		}
		r.blow(h, event.Actor, &h.Fighter, &m.Fighter, &m.Dice)
		if m.Health == 0 {
			r.defeat(m)
		}
	}
}

// foesStrike has each answer one hero, in rotation.
func (r *round) foesStrike() {
	for _, m := range r.foes {
		if m.Health == 0 || len(r.heroes) == 0 {
			continue
		}
		i := r.fight.Next % len(r.heroes)
		r.fight.Next = i + 1
		h := r.heroes[i]
		r.blow(h, event.Target, &m.Fighter, &h.Fighter, &m.Dice)
		if h.Health == 0 {
			r.zone.Die(h, m.Name)
			r.fight.Next = i
			r.heroes = slices.Delete(slices.Clone(r.heroes), i, i+1)
		}
	}
}

// blow has one fighter strike another. The hero is whichever of them view says.
func (r *round) blow(h *Hero, view event.View, attacker, defender *Fighter, dice *Dice) {
	damage := attacker.strike(defender, dice)
	if r.fight.Brief {
		return
	}
	var hit event.Event = Hit{
		Attacker: attacker.Name, Defender: defender.Name, Damage: damage, Left: defender.Health, InFull: r.zone.game.TellsHealthLeft,
	}
	r.zone.ShowAs(h, view, hit)
	r.zone.ShowOthers(h, hit)
}

func (r *round) defeat(m *Monster) {
	z := r.zone
	z.Monsters = slices.DeleteFunc(z.Monsters, func(other *Monster) bool { return other == m })
	if !r.fight.Brief {
		z.ShowRoom(m.Room, nil, Defeated{Monster: m.Name})
	}
	share := (m.Gold + len(r.heroes) - 1) / len(r.heroes)
	for _, h := range r.heroes {
		h.Kills++
		h.Gold += share
		if share > 0 {
			z.Show(h, Looted{Monster: m.Name, Amount: share})
		}
	}
}
