package game

import "fmt"

// Versus opens a hero's fight with one monster.
type Versus struct {
	Hero          string `json:"hero"`
	Health        int    `json:"health"`
	Monster       string `json:"monster"`
	MonsterHealth int    `json:"monster_health"`
	At            string `json:"at"`
}

func (e Versus) Text(View) string {
	return fmt.Sprintf("%s at %s with %d health versus %s at %s with %d health",
		e.Hero, e.At, e.Health, e.Monster, e.At, e.MonsterHealth)
}

// A Hit is one blow.
type Hit struct {
	Attacker string `json:"attacker"`
	Defender string `json:"defender"`
	Damage   int    `json:"damage"`
	Left     int    `json:"health_left"` // the defender's
	InFull   bool   `json:"-"`           // the text says who is left with what
}

func (e Hit) Text(v View) string {
	switch {
	case e.InFull && v == Actor:
		return fmt.Sprintf("You hit for %d: %s has %d health left", e.Damage, e.Defender, e.Left)
	case e.InFull && v == Target:
		return fmt.Sprintf("You get hit for %d by %s: you have %d health left", e.Damage, e.Attacker, e.Left)
	case v == Actor:
		return fmt.Sprintf("You hit for %d", e.Damage)
	case v == Target:
		return fmt.Sprintf("You get hit for %d", e.Damage)
	}
	return fmt.Sprintf("%s hits %s for %d", e.Attacker, e.Defender, e.Damage)
}

// Defeated is a monster's end.
type Defeated struct {
	Monster string `json:"monster"`
}

func (e Defeated) Text(View) string { return e.Monster + " has been defeated!" }

// Looted is one hero's share of a monster's gold.
type Looted struct {
	Monster string `json:"monster"`
	Amount  int    `json:"amount"`
}

func (e Looted) Text(View) string {
	return fmt.Sprintf("You take %d gold from %s.", e.Amount, e.Monster)
}

// Heard is a fight next door, starting or ending.
type Heard struct {
	Heroes    []string `json:"heroes"`
	Direction string   `json:"direction"`
	Over      bool     `json:"over,omitempty"`
}

func (e Heard) Text(View) string {
	who, where := List(e.Heroes, "and"), towards(e.Direction)
	if e.Over {
		return fmt.Sprintf("You hear %s's fight end %s.", who, where)
	}
	return fmt.Sprintf("You hear %s fighting %s.", who, where)
}

// A Death is a hero's end.
type Death struct {
	Hero   string `json:"hero"`
	Killer string `json:"killer,omitempty"` // empty for exhaustion
	Game   Kind   `json:"game"`
}

func (e Death) Text(v View) string {
	switch {
	case v != Actor && e.Killer == "":
		return e.Hero + " has died of exhaustion."
	case v != Actor:
		return fmt.Sprintf("%s has been killed by %s.", e.Hero, e.Killer)
	case e.Game == Arena:
		return e.Killer + " has struck you down."
	case e.Killer == "":
		return "That step took the last of your strength.\n" + e.epitaph()
	}
	return e.Killer + " has struck you down.\n" + e.epitaph()
}

func (e Death) epitaph() string {
	if e.Game == Adventure {
		return "The adventure is over."
	}
	return "You have died in the catacomb"
}
