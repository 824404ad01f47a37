package game

import (
	"fmt"

	"catacomb/internal/content"
)

// Whole is one point of attack or armor. Both are kept in hundredths, so that
// growth keeps its fractions without floating point.
const Whole = 100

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
		attack += Whole * dice.Roll(0, f.Spread)
	}
	defence := 100*Whole + target.Armor
	damage = max(1, (attack*100+defence/2)/defence)
	target.Health = max(0, target.Health-damage)
	return damage
}

// Stats are a fighter's numbers as players are told them. No rule reads them.
type Stats struct {
	Number    int     `json:"number,omitempty"` // to attack it by
	Name      string  `json:"name"`
	Health    int     `json:"health"`
	MaxHealth int     `json:"max_health"`
	Attack    float64 `json:"attack"`
	Armor     float64 `json:"armor"`
}

// Stats returns the fighter's, under a number that may be 0.
func (f *Fighter) Stats(number int) Stats {
	return Stats{number, f.Name, f.Health, f.MaxHealth, float64(f.Attack) / Whole, float64(f.Armor) / Whole}
}

func (s Stats) String() string {
	return fmt.Sprintf("%d health, %v attack, %v armor", s.Health, s.Attack, s.Armor)
}

// A Monster is a living foe. It carries the dice for both sides of its fight,
// so that no fight depends on the ones before it.
type Monster struct {
	Fighter
	Room   content.RoomID `json:"room"`
	Gold   int            `json:"gold,omitempty"`
	Dice   Dice           `json:"dice"`
	Lair   int            `json:"lair,omitempty"`   // its place in Layout.Lairs, from 1
	Number int            `json:"number,omitempty"` // by which heroes choose it as their target
}

// Monsters are those of one zone, in the order in which they are fought.
type Monsters []*Monster

// Front returns the first in a room, or nil.
func (all Monsters) Front(room content.RoomID) *Monster {
	for _, m := range all {
		if m.Room == room {
			return m
		}
	}
	return nil
}

// In returns a copy of those in a room.
func (all Monsters) In(room content.RoomID) (here Monsters) {
	for _, m := range all {
		if m.Room == room {
			here = append(here, m)
		}
	}
	return here
}

// target returns the one with that number if it lives, or else the first that does.
func (all Monsters) target(number int) (chosen *Monster) {
	for _, m := range all {
		if m.Health > 0 && (chosen == nil || number != 0 && number == m.Number) {
			chosen = m
		}
	}
	return chosen
}
