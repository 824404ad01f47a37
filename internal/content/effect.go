package content

import (
	"fmt"
	"strings"
)

// An Effect is what a skill or a used item does. All but healing ends with the fight.
type Effect struct {
	// To the target, or to every monster.
	All    bool `toml:"all"`
	Blow   int  `toml:"blow"` // percent of an attack
	Damage int  `toml:"damage"`
	Stun   bool `toml:"stun"`
	Burn   int  `toml:"burn"`
	Expose int  `toml:"expose"`
	Weaken int  `toml:"weaken"`

	// To the hero, or to a friend whom they name.
	Heal   int  `toml:"heal"`
	Vigour int  `toml:"vigour"` // lasts
	Cure   bool `toml:"cure"`
	Ward   int  `toml:"ward"`
	Might  int  `toml:"might"`
	Breath int  `toml:"breath"`

	Vanish bool `toml:"vanish"`
}

// Harms reports whether the effect does anything to a monster.
func (e *Effect) Harms() bool { return e.Blow+e.Damage+e.Burn+e.Expose+e.Weaken > 0 || e.Stun }

// Helps reports whether it does anything for a hero.
func (e *Effect) Helps() bool { return e.Heal+e.Vigour+e.Ward+e.Might+e.Breath > 0 || e.Cure }

// NeedsFight reports whether it would be wasted outside one.
func (e *Effect) NeedsFight() bool { return e.Heal+e.Vigour == 0 }

// Summary says exactly what the effect does.
func (e *Effect) Summary() string {
	var parts []string
	say := func(applies bool, format string, args ...any) {
		if applies {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	whom := "a monster"
	if e.All {
		whom = "every monster"
	}
	harm := func(applies bool, format string, amount int) {
		say(applies, format, whom, amount)
		if applies && !e.All {
			whom = "it"
		}
	}
	if e.Blow == 100 {
		harm(true, "attacks %[1]s", 0)
	} else {
		harm(e.Blow > 0, "attacks %s at %d%%", e.Blow)
	}
	harm(e.Damage > 0, "deals %s %d", e.Damage)
	harm(e.Burn > 0, "makes %s lose %d every round", e.Burn)
	harm(e.Expose > 0, "makes %s take %d%% more from everyone", e.Expose)
	harm(e.Weaken > 0, "makes %s hit %d%% softer", e.Weaken)
	say(e.Stun, "makes %s lose its move", whom)
	say(e.Heal > 0, "heals %d", e.Heal)
	say(e.Vigour > 0, "adds %d to health and to its limit", e.Vigour)
	say(e.Cure, "cures poison")
	say(e.Ward > 0, "wards off the next %d damage", e.Ward)
	say(e.Might > 0, "adds %d to every attack in this fight", e.Might)
	say(e.Breath > 0, "gives back %d breath", e.Breath)
	say(e.Vanish, "flees with no parting blow")
	return strings.Join(parts, ", ")
}
