package game

import (
	"cmp"
	"fmt"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// OnePoint is one point of attack or armor. Both are kept in hundredths, so that
// growth keeps its fractions without floating point.
const OnePoint = 100

// A Fighter is what heroes and monsters have in common.
type Fighter struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Attack    int    `json:"attack"`
	Spread    int    `json:"spread,omitempty"` // each blow adds 0 to Spread whole points
	Armor     int    `json:"armor,omitempty"`
}

// Roll returns the force of one blow, in hundredths.
func (f *Fighter) Roll(dice *Dice) int {
	if f.Spread == 0 {
		return f.Attack
	}
	return f.Attack + OnePoint*dice.Roll(0, f.Spread)
}

// FighterView are a fighter's numbers as players are told them. No rule reads them.
type FighterView struct {
	Number    int     `json:"number,omitempty"` // to attack it by
	Name      string  `json:"name"`
	Health    int     `json:"health"`
	MaxHealth int     `json:"max_health"`
	Attack    float64 `json:"attack"`
	Armor     float64 `json:"armor"`

	// Of a monster that shows its intent.
	Ref       string       `json:"ref,omitempty"` // In a realm, commands can name the monster by this.
	Kind      string       `json:"kind,omitempty"`
	Intent    content.Move `json:"intent,omitempty"`
	Aim       string       `json:"aim,omitempty"`  // a hero's name
	Plan      string       `json:"plan,omitempty"` // the intent and the temper, in words
	Dangerous bool         `json:"dangerous,omitempty"`
	Targeted  bool         `json:"targeted,omitempty"` // by the reader's next attack
	MonsterEffects
	Actions []event.Choice `json:"actions,omitempty"`
}

// View returns the fighter's, under a number that may be 0.
func (f *Fighter) View(number int) FighterView {
	return FighterView{
		Number: number, Name: f.Name, Health: f.Health, MaxHealth: f.MaxHealth,
		Attack: float64(f.Attack) / OnePoint, Armor: float64(f.Armor) / OnePoint,
	}
}

func (s FighterView) String() string {
	return fmt.Sprintf("%d health, %v attack, %v armor", s.Health, s.Attack, s.Armor)
}

// Noun returns what a button sends to mean this monster.
func (s *FighterView) Noun() string { return cmp.Or(s.Ref, strconv.Itoa(s.Number)) }
