package content

import (
	"fmt"
	"strings"
)

// An Effect is what a skill or a used item does. Everything except Heal and Vigour ends with the fight.
type Effect struct {
	// All aims the harmful parts of the effect at every monster instead of at one target.
	All bool `toml:"all"`
	// Blow makes an attack that does this percentage of the usual damage.
	Blow   int  `toml:"blow"`
	Damage int  `toml:"damage"`
	Stun   bool `toml:"stun"`
	Burn   int  `toml:"burn"`
	Expose int  `toml:"expose"`
	Weaken int  `toml:"weaken"`

	// Heal and the other helpful parts apply to the hero, or to a friend target the hero names.
	Heal int `toml:"heal"`
	// Vigour raises both health and maximum health.
	Vigour int  `toml:"vigour"`
	Cure   bool `toml:"cure"`
	Ward   int  `toml:"ward"`
	Might  int  `toml:"might"`
	Breath int  `toml:"breath"`

	// Vanish lets the hero flee without taking a parting blow.
	Vanish bool `toml:"vanish"`
}

// Harms reports whether the effect does anything to a monster.
func (e *Effect) Harms() bool { return e.Blow+e.Damage+e.Burn+e.Expose+e.Weaken > 0 || e.Stun }

// Helps reports whether the effect does anything for a hero.
func (e *Effect) Helps() bool { return e.Heal+e.Vigour+e.Ward+e.Might+e.Breath > 0 || e.Cure }

// NeedsFight reports whether the effect would be wasted outside a fight.
func (e *Effect) NeedsFight() bool { return e.Heal+e.Vigour == 0 }

// Summary says exactly what the effect does.
func (e *Effect) Summary() string {
	var parts []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	target := "a monster"
	if e.All {
		target = "every monster"
	}
	addHarm := func(applies bool, format string, amount int) {
		add(applies, format, target, amount)
		if applies && !e.All {
			target = "it"
		}
	}
	if e.Blow == 100 {
		addHarm(true, "attacks %[1]s", 0)
	} else {
		addHarm(e.Blow > 0, "attacks %s at %d%%", e.Blow)
	}
	addHarm(e.Damage > 0, "deals %s %d", e.Damage)
	addHarm(e.Burn > 0, "makes %s lose %d every round", e.Burn)
	addHarm(e.Expose > 0, "makes %s take %d%% more from everyone", e.Expose)
	addHarm(e.Weaken > 0, "makes %s hit %d%% softer", e.Weaken)
	add(e.Stun, "makes %s lose its move", target)
	add(e.Heal > 0, "heals %d", e.Heal)
	add(e.Vigour > 0, "adds %d to health and to its limit", e.Vigour)
	add(e.Cure, "cures poison")
	add(e.Ward > 0, "wards off the next %d damage", e.Ward)
	add(e.Might > 0, "adds %d to every attack in this fight", e.Might)
	add(e.Breath > 0, "gives back %d breath", e.Breath)
	add(e.Vanish, "flees with no parting blow")
	return strings.Join(parts, ", ")
}
