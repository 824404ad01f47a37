package game

import "slices"

// whole is one point of attack or armor. Both are kept in hundredths, so that
// growth keeps its fractions without floating point.
const whole = 100

// A Fighter is what heroes and monsters have in common.
type Fighter struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Attack    int    `json:"attack"`
	Spread    int    `json:"spread,omitempty"` // each blow adds 0 to Spread whole points
	Armor     int    `json:"armor,omitempty"`
}

// strike deals one blow: attack x 100 / (100 + armor), to the nearest point.
func (f *Fighter) strike(target *Fighter, dice *Dice) (damage int) {
	attack := f.Attack
	if f.Spread > 0 {
		attack += whole * dice.roll(0, f.Spread)
	}
	defence := 100*whole + target.Armor
	damage = max(1, (attack*100+defence/2)/defence)
	target.Health = max(0, target.Health-damage)
	return damage
}

// A Monster is a living foe. It carries the dice for both sides of its fight,
// so that no fight depends on the ones before it.
type Monster struct {
	Fighter
	Room   RoomID `json:"room"`
	Gold   int    `json:"gold,omitempty"`
	Dice   Dice   `json:"dice"`
	Lair   int    `json:"lair,omitempty"`   // its place in Layout.Lairs, from 1
	Number int    `json:"number,omitempty"` // by which heroes choose it as their target
}

// A Fight is between all the heroes and all the monsters in one room.
type Fight struct {
	Room RoomID `json:"room"`
	Next int    `json:"next,omitempty"` // the hero, in order of arrival, whom a monster strikes next

	FoesFirst bool `json:"foes_first,omitempty"`
	Melee     bool `json:"melee,omitempty"` // every monster takes part, not the front one alone
	Turns     bool `json:"turns,omitempty"` // a round waits for orders, not for the pace
	Brief     bool `json:"brief,omitempty"` // fought at once, with no blow told
}

func (z *Zone) fightIn(room RoomID) *Fight {
	for _, fight := range z.Fights {
		if fight.Room == room {
			return fight
		}
	}
	return nil
}

func (z *Zone) frontMonster(room RoomID) *Monster {
	for _, m := range z.Monsters {
		if m.Room == room {
			return m
		}
	}
	return nil
}

// engage brings a hero into the fight in their room, starting it if need be.
func (z *Zone) engage(h *Hero) {
	z.confront(h, z.frontMonster(h.Room))
	if z.fightIn(h.Room) != nil {
		return
	}
	fight := &Fight{Room: h.Room}
	z.Fights = append(z.Fights, fight)
	z.showNeighbours(h.Room, Heard{Heroes: []string{h.Name}})
	z.paceFight(fight)
}

func (z *Zone) confront(h *Hero, m *Monster) {
	if m.Lair > 0 && z.layout.Lairs[m.Lair-1].Description != "" {
		z.show(h, Passage{Description: z.layout.Lairs[m.Lair-1].Description})
	}
	z.show(h, z.versus(h, m))
}

func (z *Zone) versus(h *Hero, m *Monster) Versus {
	at := string(h.Room)
	if z.Spec.Kind == Adventure {
		at = roomTitle(z.layout.Room(h.Room).Number, "")
	}
	return Versus{Hero: h.Name, Health: h.Health, Monster: m.Name, MonsterHealth: m.Health, At: at}
}

// paceFight has the next round fought one pace from now, or every round at once.
func (z *Zone) paceFight(fight *Fight) {
	if z.Pace > 0 && !fight.Brief {
		z.schedule(Timer{At: z.now + z.Pace, Kind: roundTimer, Room: fight.Room})
		return
	}
	for z.round(fight) {
		continue
	}
}

func (z *Zone) fightOn(fight *Fight) {
	if z.round(fight) {
		z.paceFight(fight)
	}
}

// round has both sides strike, and reports whether the fight goes on. A side
// that has fallen does not strike.
func (z *Zone) round(fight *Fight) bool {
	heroes, foes := z.fighters(fight.Room), []*Monster{z.frontMonster(fight.Room)}
	if fight.Melee {
		foes = slices.Clone(z.Monsters)
	}
	for _, h := range heroes {
		h.Party = h.Party || len(heroes) > 1
	}
	standing := heroes
	if fight.FoesFirst {
		standing = z.foesStrike(fight, foes, standing)
	}
	z.heroesStrike(fight, standing, foes)
	if !fight.FoesFirst {
		standing = z.foesStrike(fight, foes, standing)
	}
	next := z.frontMonster(fight.Room)
	if next == nil || len(standing) == 0 {
		z.endFight(fight, heroes, standing)
		return false
	}
	if !slices.Contains(foes, next) {
		for _, h := range standing {
			z.confront(h, next)
		}
	}
	return true
}

func (z *Zone) heroesStrike(fight *Fight, heroes []*Hero, foes []*Monster) {
	for _, h := range heroes {
		m := h.choose(foes)
		if m == nil {
			return
		}
		z.blow(fight, h, Actor, &h.Fighter, &m.Fighter, &m.Dice)
		if m.Health == 0 {
			z.defeat(fight, m, heroes)
		}
	}
}

// choose returns the hero's target if it lives, or else the first foe that does.
func (h *Hero) choose(foes []*Monster) (chosen *Monster) {
	for _, m := range foes {
		if m.Health > 0 && (chosen == nil || h.Target != 0 && h.Target == m.Number) {
			chosen = m
		}
	}
	return chosen
}

// foesStrike has each answer one hero, in rotation, and returns those left standing.
func (z *Zone) foesStrike(fight *Fight, foes []*Monster, heroes []*Hero) []*Hero {
	for _, m := range foes {
		if m.Health == 0 || len(heroes) == 0 {
			continue
		}
		i := fight.Next % len(heroes)
		fight.Next = i + 1
		h := heroes[i]
		if z.blow(fight, h, Target, &m.Fighter, &h.Fighter, &m.Dice); h.Health == 0 {
			z.die(h, m.Name)
			fight.Next = i
			heroes = slices.Delete(slices.Clone(heroes), i, i+1)
		}
	}
	return heroes
}

// blow has one fighter strike another. The hero is whichever of them view says.
func (z *Zone) blow(fight *Fight, h *Hero, view View, attacker, defender *Fighter, dice *Dice) {
	damage := attacker.strike(defender, dice)
	if fight.Brief {
		return
	}
	var hit Event = Hit{Attacker: attacker.Name, Defender: defender.Name, Damage: damage, Left: defender.Health, InFull: z.Arena != nil}
	z.showAs(h, view, hit)
	z.showOthers(h, hit)
}

func (z *Zone) defeat(fight *Fight, m *Monster, heroes []*Hero) {
	z.Monsters = slices.DeleteFunc(z.Monsters, func(other *Monster) bool { return other == m })
	if !fight.Brief {
		z.showRoom(m.Room, nil, Defeated{Monster: m.Name})
	}
	share := (m.Gold + len(heroes) - 1) / len(heroes)
	for _, h := range heroes {
		h.Kills++
		if h.Gold += share; share > 0 {
			z.show(h, Looted{Monster: m.Name, Amount: share})
		}
	}
}

func (z *Zone) endFight(fight *Fight, fought, standing []*Hero) {
	z.Fights = slices.DeleteFunc(z.Fights, func(other *Fight) bool { return other == fight })
	if z.Arena != nil {
		z.afterArenaFight(fight, standing)
		return
	}
	z.showNeighbours(fight.Room, Heard{Heroes: names(fought), Over: true})
	for _, h := range standing {
		z.settle(h)
	}
}
